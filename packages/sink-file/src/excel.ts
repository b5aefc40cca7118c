/** What Excel can hold. */
export const excelLimits = { rows: 1_048_576, columns: 16_384, cellChars: 32_767, digits: 15 } as const;

/** The letters of a column, counted from 0. */
export const columnName = (index: number): string =>
  (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** The column of a reference such as `AB12`, counted from 0. */
export function columnIndex(reference: string): number {
  let index = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) index = index * 26 + reference.charCodeAt(at) - 64;
  return index - 1;
}

/** How many digits of a number's text carry its value. */
export const significantDigits = (text: string): number =>
  text
    .replace(/e.*|\D/gi, '')
    .replace(/^0+/, '')
    .replace(/(?<!0)0+$/, '').length;

/** Decimal text as a number, unless Excel would round it. */
export const exactNumber = (text: string): number | undefined =>
  /^-?\d{1,15}(\.\d{1,30})?$/.test(text) && significantDigits(text) <= excelLimits.digits
    ? Number(text)
    : undefined;

const DAY_MS = 86_400_000;
const DAYS_BEFORE_1970 = 25_569;

/** Wall time as Excel counts it, in days. It has no zones and no microseconds, and miscounts before March 1900. */
export function dateSerial(text: string): number | undefined {
  const [, day, time = '00:00'] =
    /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?))?$/.exec(text) ?? [];
  const serial = Date.parse(`${day}T${time}Z`) / DAY_MS + DAYS_BEFORE_1970;
  return day && day >= '1900-03' && Number.isFinite(serial) ? serial : undefined;
}

/** The name of a sheet, or from part 2 on, of one that continues it. Excel allows 31 characters, and not all. */
export function sheetName(name: string, part: number): string {
  const suffix = part === 1 ? '' : ` (part ${part})`;
  const unreserved = name.replace(/^history$/i, '$&_');
  const allowed = unreserved.slice(0, 31 - suffix.length).replace(/[\\/?*:[\]\p{Cc}\p{Cs}]|^'|'$/gu, '_');
  return allowed + suffix;
}
