import { type Field, parseWallTime } from '@sync/core';
import type { TimeCapacity } from './dialect.ts';
import { CUT, Misfit } from './misfit.ts';

/** The zone of a time whose source names none: the ERP's, as for schedules. */
export const DEFAULT_ZONE = 'Asia/Shanghai';

const DATE_TIME =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.(\d+))?)? ?(Z|[-+]\d\d(?::?\d\d){0,2})?)?$/;

/** A date and time as it was written. */
export interface WrittenTime {
  day: string;
  /** `HH:mm:ss`, unless only a day was written. */
  time?: string;
  /** The digits after the second, with no zeros at the end. */
  fraction: string;
  offsetSeconds?: number;
}

export const withoutEndZeros = (digits: string): string => digits.replace(/(?<!0)0+$/, '');

const twoDigits = (part: string | number = 0) => String(part).padStart(2, '0');

function secondsOf(offset: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = (offset.match(/\d\d/g) ?? []).map(Number);
  return (offset.startsWith('-') ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}

/** An offset from UTC as in `+08:00`, with seconds if it has any. */
export function offsetText(offsetSeconds: number): string {
  const clock = new Date(Math.abs(offsetSeconds) * 1000).toISOString().slice(11, 19);
  return `${offsetSeconds < 0 ? '-' : '+'}${clock.replace(/:00$/, '')}`;
}

export function parseTime(text: string): WrittenTime | undefined {
  const [, year, month, day, hour, minute, second, fraction = '', offset] = DATE_TIME.exec(text) ?? [];
  if (!year) return undefined;
  return {
    day: `${year}-${twoDigits(month)}-${twoDigits(day)}`,
    time: hour && `${twoDigits(hour)}:${minute}:${twoDigits(second)}`,
    fraction: withoutEndZeros(fraction),
    offsetSeconds: offset ? secondsOf(offset) : undefined,
  };
}

/** The wall time in SQL's spelling. */
export const wallText = ({ day, time, fraction }: WrittenTime): string =>
  time ? `${day} ${time}${fraction && `.${fraction}`}` : day;

const wallMs = ({ day, time = '00:00:00' }: WrittenTime) => Date.parse(`${day}T${time}Z`);

/** One text for all spellings of a time. */
export function timeIdentity(text: string): string {
  const written = parseTime(text);
  return written ? `${wallMs(written) - (written.offsetSeconds ?? 0) * 1000}.${written.fraction}` : text;
}

/**
 * A time as a column takes it: the wall time, or in a zoned column the instant. What is finer than the column is cut
 * off, except in a key. Rounding would move the last moment of a month into the next.
 */
export function fitTime(text: string, capacity: TimeCapacity, field: Field, isKey: boolean): string | Misfit {
  if (capacity.dateless) return fitTimeOfDay(text, capacity, isKey);
  const written = parseTime(text);
  // The database may know other spellings.
  if (!written) return text;
  const { day, time = '00:00:00', offsetSeconds } = written;
  if (capacity.fraction === undefined) {
    const mayCut = field.type === 'date' && !isKey;
    return mayCut || !/[1-9]/.test(time + written.fraction) ? day : CUT;
  }
  if (isKey && written.fraction.length > capacity.fraction) return CUT;
  const kept = { day, time, fraction: written.fraction.slice(0, capacity.fraction), offsetSeconds };
  if (capacity.zoned) return instantText(kept, field.timeZone ?? DEFAULT_ZONE, capacity);
  return offsetSeconds && field.type !== 'date' ? new Misfit('would lose its time zone') : wallText(kept);
}

function instantText(written: WrittenTime, zone: string, capacity: TimeCapacity): string | Misfit {
  const first = parseWallTime(
    `${written.day} ${written.time}`,
    written.offsetSeconds === undefined ? zone : 'UTC',
  );
  if (!first) return new Misfit('is no real date');
  const instant = first.getTime() - (written.offsetSeconds ?? 0) * 1000;
  if (capacity.offsetSeconds === undefined)
    return wallText(written) + offsetText(Math.round((wallMs(written) - instant) / 1000));
  const [day = '', time] = new Date(instant + capacity.offsetSeconds * 1000).toISOString().split(/[T.]/);
  return wallText({ day, time, fraction: written.fraction });
}

function fitTimeOfDay(text: string, { fraction = 0, zoned }: TimeCapacity, isKey: boolean): string | Misfit {
  if (/^\d{4}\D/.test(text)) return new Misfit('would lose its date');
  if (!zoned && /\d ?[-+][0:]*[1-9]/.test(text)) return new Misfit('would lose its time zone');
  const [written, digits = ''] = /\.(\d+)/.exec(text) ?? [];
  if (!written || withoutEndZeros(digits).length <= fraction) return text;
  return isKey ? CUT : text.replace(written, fraction ? `.${digits.slice(0, fraction)}` : '');
}
