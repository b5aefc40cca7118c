import cronstrue from 'cronstrue/i18n';
import { type Language, WORDS } from './index.ts';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

export type Formats = ReturnType<typeof formatsOf>;

/** Numbers and times as the reader's language writes them, in the ERP's zone. */
export function formatsOf(language: Language, timeZone: string, now: Date) {
  const { locale, units } = WORDS[language];
  const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
  const relative = new Intl.RelativeTimeFormat(locale);
  // Swedish writes 2026-03-02 09:30:00, as the ERP does.
  const times = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return {
    timeZone:
      new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: 'long' })
        .formatToParts(now)
        .find(({ type }) => type === 'timeZoneName')?.value ?? timeZone,
    cron(pattern: string): string {
      try {
        return cronstrue.toString(pattern, { locale: locale.replace('-', '_'), use24HourTimeFormat: true });
      } catch {
        // The scheduler knows a few forms that this does not.
        return pattern;
      }
    },
    number: (value: number) => numbers.format(value),
    time: (at: Date) => times.format(at),
    fromNow(at: Date): string {
      const ms = at.getTime() - now.getTime();
      const unit = UNITS.find(([, size]) => Math.abs(ms) >= size);
      return unit ? relative.format(Math.trunc(ms / unit[1]), unit[0]) : units.now;
    },
    duration(ms: number): string {
      const [name, size] = UNITS.find(([unit, size]) => unit !== 'day' && ms >= size) ?? ['ms' as const, 1];
      return `${numbers.format(ms / size)} ${units[name as Exclude<typeof name, 'day'>]}`;
    },
  };
}
