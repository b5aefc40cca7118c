import { hasLabel, isDate, isNote, isText, isValue, plain, textsOf } from './cells.ts';
import type { Row } from './row.ts';

/** How many rows with content are looked at to find the header, and to find the footer. */
export const SAMPLE_ROWS = 50;

/** The first row that has every one of these headings. */
export function rowNaming(sample: readonly Row[], names: readonly string[]): Row | undefined {
  if (names.length === 0) return undefined;
  return sample.find((row) => {
    const headings = new Set(textsOf(row).map(plain));
    return names.every((name) => headings.has(plain(name)));
  });
}

const widthOf = (row: Row) => new Set(textsOf(row)).size;
const most = <T>(items: readonly T[], test: (item: T) => boolean) =>
  items.filter(test).length * 2 > items.length;

/** What the cells of a column have in common: `SP-A` and `SP-B` share a shape, and so do `A01` and `A02`. */
function shapeOf(text: string): string {
  // Years are often headings over amounts, so they must not look like the numbers below.
  if (/^(19|20)\d\d$/.test(text)) return 'a year';
  if (isValue(text)) return isDate(text) ? 'a date' : 'a number';
  return /^[A-Z]+-/.exec(text)?.[0] ?? text.replace(/\d+/g, '9');
}

/** Whether, in some column, `test` holds between this row's cell and most of the cells below it. */
const someColumn = (row: Row, below: readonly Row[], test: (top: string, cell: string) => boolean) =>
  row.cells.some(
    (top, index) =>
      isText(top) && most(below.map(({ cells }) => cells[index]).filter(isText), (cell) => test(top, cell)),
  );

function looksLikeData(row: Row, below: readonly Row[]): boolean {
  const texts = textsOf(row);
  const others = below.filter((other) => String(other.cells) !== String(row.cells));
  return (
    texts.filter(isValue).length * 2 >= texts.length ||
    someColumn(row, others, (top, cell) => shapeOf(top) === shapeOf(cell))
  );
}

/** Whether the row has a word above a column of numbers or dates, as a header does. */
const headsValues = (row: Row, below: readonly Row[]) =>
  !looksLikeData(row, below) && someColumn(row, below, (top, cell) => !isValue(top) && isValue(cell));

/** A row such as "Warehouse:, Shanghai" or "Exported, 2026-01-05", above a table of this width. */
function isCaption(row: Row, width: number): boolean {
  const texts = textsOf(row);
  const [first = '', second = ''] = texts;
  if (texts.every((text) => /[:：]./.test(text))) return true;
  if (/[:：]$/.test(first) && !/[:：]$/.test(second)) return true;
  return texts.length < width && (isNote(first) || texts.some((text) => hasLabel(text) || isValue(text)));
}

/** The first row of several cells that is no caption. */
function firstWideRow(sample: readonly Row[]): Row | undefined {
  const wide = sample.filter((row) => widthOf(row) > 1);
  const width = Math.max(0, ...wide.map(widthOf));
  const rows = wide.filter((row) => !isCaption(row, width));
  // Plain words, as in "Account name, Zhang San", are a caption only above a far wider row that is surely a header.
  const next = rows.find((row) => widthOf(row) * 2 > width);
  return next && headsValues(next, rowsUnder(next, sample)) ? next : rows[0];
}

const rowsUnder = (row: Row, sample: readonly Row[]) => sample.slice(sample.indexOf(row) + 1);

/** Whether a row of several cells starts a table under titles, or is a stray in a table of one column. */
function startsTable(row: Row, sample: readonly Row[]): boolean {
  const below = rowsUnder(row, sample).filter((other) => !isNote(textsOf(other)[0] ?? ''));
  const above = sample.slice(0, sample.indexOf(row));
  if (above.every((other) => widthOf(other) > 1 || isNote(textsOf(other)[0] ?? ''))) return true;
  if (below.length === 0) return above.length === 1 || above.some((other) => isNote(textsOf(other)[0] ?? ''));
  const spelledOut = above.every(({ cells }) => cells.length < row.cells.length);
  return most(
    below,
    (other) => textsOf(other).length > 1 || (spelledOut && other.cells.length === row.cells.length),
  );
}

/**
 * The first row that is no title or caption. If that row looks like the rows under it there is no header: a later
 * row is never tried, since the records above it would be lost.
 */
export function guessHeader(sample: readonly Row[]): Row | undefined {
  const wide = firstWideRow(sample);
  const header =
    wide && startsTable(wide, sample)
      ? wide
      : (sample.find((row) => !isNote(textsOf(row)[0] ?? '')) ?? sample[0]);
  return header && !looksLikeData(header, rowsUnder(header, sample)) ? header : undefined;
}
