import type { Row } from './row.ts';

/** How many rows with content are looked at to find the header. */
export const SAMPLE_ROWS = 50;

// A number, date or time: a heading seldom is one, and a line such as "Exported 2024-01-05" has one.
const VALUE = /^[-+]?\d[\d\s.,:/年月日T-]*$/;

/** What is left of a heading when case, width and spacing do not count. */
export const plain = (heading: string): string =>
  heading
    .normalize('NFKC')
    .replace(/[\s_]+/g, '')
    .toLowerCase();

export const textsOf = ({ cells }: Row): string[] =>
  cells.filter((cell): cell is string => typeof cell === 'string' && cell.trim() !== '');

/** The first row that has every one of these headings. */
export function rowNaming(sample: readonly Row[], names: readonly string[]): Row | undefined {
  if (names.length === 0) return undefined;
  return sample.find((row) => {
    const headings = new Set(textsOf(row).map(plain));
    return names.every((name) => headings.has(plain(name)));
  });
}

/** The first row that is no title, remark or date line, unless that row looks like data. */
export function guessHeader(sample: readonly Row[]): Row | undefined {
  const widths = sample.map((row) => textsOf(row).length).filter((width) => width > 1);
  // A few wide rows in a long single column are strays, not a table under a long title.
  const usual =
    widths.length * 4 < sample.length ? 1 : (widths.sort((a, b) => a - b)[widths.length >> 1] ?? 1);
  const header = sample.find((row) => !isTitle(textsOf(row), usual));
  const texts = header ? textsOf(header) : [];
  return texts.filter((text) => VALUE.test(text)).length * 2 < texts.length ? header : undefined;
}

function isTitle(texts: string[], usualWidth: number): boolean {
  if (usualWidth === 1) return false;
  if (new Set(texts).size === 1 || texts.length * 2 <= usualWidth) return true;
  if (texts.every((text) => /[:：]./.test(text))) return true;
  const labelled = texts.some((text) => /[:：]/.test(text) || VALUE.test(text));
  // "Warehouse:" and then its name can be as wide as a table of two columns.
  return (
    labelled &&
    (texts.length < usualWidth || (/[:：]$/.test(texts[0] ?? '') && !/[:：]$/.test(texts[1] ?? '')))
  );
}
