import { plainNumber } from '@sync/core';
import { format, getFormatInfo } from 'numfmt';
import { excelLimits, significantDigits } from '../excel.ts';
import { mangled, type Unreadable } from '../table/row.ts';

/** Turns the number that a cell stores into the text that it stands for. */
export type NumberReader = (stored: string) => string | Unreadable;

const DAYS_FROM_1900_TO_1904 = 1462;
const DOUBLE_DIGITS = 17;

/** A number's own digits, whatever the cell rounds it to for show. */
export const readPlainNumber: NumberReader = (stored) => {
  const number = Number(stored);
  if (!Number.isFinite(number)) return stored;
  const shortest = number.toString();
  if (shortest.length <= excelLimits.digits && !shortest.includes('e')) return shortest;
  if (Math.abs(number) >= 10 ** excelLimits.digits) {
    // Excel keeps 15 digits. More came from another program, and are exact unless they are just a rounded double's.
    const whole = /^-?[\d.]+$/.test(stored) && significantDigits(stored) > excelLimits.digits;
    return whole && (Number.isSafeInteger(number) || stored !== shortest) ? stored : mangled(stored);
  }
  if (significantDigits(stored) > DOUBLE_DIGITS) return stored;
  // A formula's 0.1 + 0.2 is stored as 0.30000000000000004. If 15 digits end in two zeros, the rest is such noise.
  const rounded = Number(number.toPrecision(excelLimits.digits));
  const meant = significantDigits(String(rounded)) <= excelLimits.digits - 2 ? rounded : number;
  return plainNumber(meant);
};

const show = (pattern: string, number: number) =>
  format(pattern, number, { throws: false, nbsp: false }).trim();

/** Dates read as ISO wall time, and times of day and durations as hours, minutes and seconds. */
function dateReader(pattern: string, type: string, date1904: boolean): NumberReader {
  // numfmt takes a lone [h] for a date.
  const isDuration = /\[[hms]+\]/i.test(pattern);
  const seconds = /s\]?\.0/i.test(pattern) ? 'ss.000' : 'ss';
  return (stored) => {
    const days = Number(stored);
    if (!Number.isFinite(days)) return stored;
    // Day 0 is no date. The built-in formats 55 and 56 are times in Chinese Excel, and dates elsewhere.
    const isTime = days < 1 && (type === 'time' || (days > 0 && !date1904));
    if (isDuration || isTime) return `${days < 0 ? '-' : ''}${show(`[hh]:mm:${seconds}`, Math.abs(days))}`;
    const serial = date1904 ? days + DAYS_FROM_1900_TO_1904 : days;
    const time = type === 'date' && Number.isInteger(days) ? '' : ` hh:mm:${seconds}`;
    const text = show(`yyyy-mm-dd${time}`, serial);
    return /^\d{4}-/.test(text) ? text : readPlainNumber(stored);
  };
}

/** Reads dates as dates, codes such as 000012 as they show, and other numbers plainly. */
export function numberReader(pattern: string, date1904: boolean): NumberReader {
  const { type, isDate, maxDecimals } = getFormatInfo(pattern || 'General');
  if (isDate) return dateReader(pattern, type, date1904);
  if (type !== 'number' || maxDecimals > 0 || !pattern.includes('00')) return readPlainNumber;
  return (stored) => {
    const text = readPlainNumber(stored);
    if (typeof text !== 'string' || !/^\d{1,15}$/.test(text)) return text;
    const shown = show(pattern, Number(text));
    // Only padding with zeros marks a code. A format that scales or hides the number must not change it.
    return shown.replace(/\D/g, '').includes(text) ? shown : text;
  };
}
