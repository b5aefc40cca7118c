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

/** The name of a sheet, or from part 2 on, of one that continues it. Excel allows 31 characters, and not all. */
export function sheetName(name: string, part: number): string {
  const suffix = part === 1 ? '' : ` (part ${part})`;
  const unreserved = name.replace(/^history$/i, '$&_');
  const allowed = unreserved.slice(0, 31 - suffix.length).replace(/[\\/?*:[\]\p{Cc}\p{Cs}]|^'|'$/gu, '_');
  return allowed + suffix;
}
