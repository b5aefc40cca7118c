import type { Unreadable } from '../table/row.ts';

export type DateOrder = 'dmy' | 'mdy';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const DAYS = [
  /^(?<year>\d{4}) ?[-/.年] ?(?<month>\d\d?) ?[-/.月] ?(?<day>\d\d?)(?: ?[日号])?/,
  /^(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)/,
  /^(?<day>\d\d?)[- ](?<name>[a-z]{3,9})\.?[- ,]+(?<year>\d{4})/i,
  /^(?<name>[a-z]{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})/i,
  /^(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.](?<year>\d{4})/,
];
const TIME =
  /^(?:T|,? )(?<before>上午|下午)? ?(?<hour>\d\d?)[:时点](?<minute>\d\d?)(?:分|[:分](?<second>\d\d?)(?:(?<fraction>\.\d{1,6})0*)?秒?)? ?(?<after>[AP]M)?(?<zone>Z|[-+]\d\d:\d\d)?$/i;

const NO_DATE: Unreadable = { problem: 'which is not a date with its whole year. Write it as 2026-01-05.' };
const two = (number: number | string) => String(number).padStart(2, '0');

/** What follows the day, as ` 09:30:00`. */
function timeIn(text: string): string | undefined {
  if (text === '') return '';
  const time = TIME.exec(text.replace(/^[ T]?(\d\d)(\d\d)(\d\d)$/, ' $1:$2:$3'))?.groups;
  if (!time) return undefined;
  const { before, after, minute = '', second = '0', fraction = '', zone = '' } = time;
  const half = (before ?? after)?.toUpperCase();
  const typed = Number(time.hour);
  const hour = half && typed <= 12 ? (typed % 12) + (half === '下午' || half === 'PM' ? 12 : 0) : typed;
  if (hour > 23 || Number(minute) > 59 || Number(second) > 59) return undefined;
  return ` ${two(hour)}:${two(minute)}:${two(second)}${fraction}${zone.toUpperCase()}`;
}

/** A date as people type it, as `2026-01-05` or `2026-01-05 09:30:00`. */
export function readDate(typed: string, order: DateOrder | undefined): string | Unreadable {
  const text = typed.replace(/(?<=[日号])\s*(?=\S)|\s+/g, ' ');
  const match = DAYS.find((pattern) => pattern.test(text))?.exec(text);
  if (!match?.groups) return NO_DATE;
  const { year, name, first, second } = match.groups;
  let [month, day] = [Number(match.groups.month), Number(match.groups.day)];
  if (name) month = MONTHS.findIndex((whole) => whole.startsWith(name.toLowerCase())) + 1;
  if (first) {
    const [a, b] = [Number(first), Number(second)];
    if (!order && a !== b && Math.max(a, b) <= 12)
      return { problem: `in which either number may be the month. Set "dateOrder" to 'dmy' or 'mdy'.` };
    [day, month] = (order ? order === 'dmy' : a > 12) ? [a, b] : [b, a];
  }
  const date = `${year}-${two(month)}-${two(day)}`;
  const time = timeIn(text.slice(match[0].length));
  // A day that its month lacks rolls over into the next.
  return time !== undefined && year !== '0000' && new Date(date).getUTCDate() === day ? date + time : NO_DATE;
}
