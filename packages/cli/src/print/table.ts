import Table from 'cli-table3';

type Cell = string | number | Date | undefined;

const BORDERS = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
];
const RULES = ['left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid', 'middle'];

/** Text from a source without control characters, which a terminal would obey. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, ' ');

/** Times are shown in the zone of the terminal. */
const textOf = (cell: Cell = '-') =>
  printable(cell instanceof Date ? cell.toLocaleString('sv') : String(cell));

/** Columns that stay aligned, also with Chinese text. */
export function table(rows: readonly Cell[][]): string {
  const chars = Object.fromEntries([...BORDERS, ...RULES].map((name) => [name, '']));
  const layout = new Table({ chars, style: { border: [], 'padding-left': 0, 'padding-right': 2 } });
  for (const row of rows) layout.push(row.map(textOf));
  return layout.toString().replace(/ +$/gm, '');
}
