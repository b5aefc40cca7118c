import { SyncError } from '@sync/core';
import type { Reading } from '../format.ts';
import { rowNaming, SAMPLE_ROWS } from '../table/header.ts';

const CANDIDATES = [',', ';', '\t', '|'];

const QUOTED = /(?<=^|[,;\t|])[ =]{0,8}"((?:[^"]|"")*)"(?= *(?:[,;\t|]|$))/gm;
// Exports put a tab beside an id to keep Excel from rounding it.
const GUARDING_TABS = /(?<!\t)\t+ *(?=[,;|])|(?<=[,;|])\t+(?=[^\t\r\n])/g;

/**
 * Scores a delimiter by how many rows it splits into the same number of cells. Finding the wanted headings wins
 * outright.
 */
function score(lines: string[], delimiter: string, headings: readonly string[]): number {
  const rows = lines
    .map((text, line) => ({ line, cells: text.split(delimiter) }))
    .filter(({ cells }) => cells.length > 1);
  if (!rows.some(({ cells }) => cells.filter((cell) => cell.trim()).length > 1)) {
    // Only a column of values, perhaps with empty ones beside it.
    return rows.length === lines.length && delimiter !== '\t' ? 0.5 : 0;
  }
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return Math.max(...counts.values()) + (rowNaming(rows, headings) ? SAMPLE_ROWS : 0);
}

/** The separator that makes a table of a file's first lines. */
export function findDelimiter(sample: string, { path, required }: Reading): string {
  const lines = sample
    .replace(QUOTED, (_, value: string) => value.replace(/[,;\t|\r\n]/g, ' '))
    .replace(GUARDING_TABS, '')
    .split(/[\r\n]+/)
    .filter((line) => line.trim())
    .slice(0, SAMPLE_ROWS);
  const scores = CANDIDATES.map((delimiter) => score(lines, delimiter, required));
  const best = Math.max(...scores);
  const [first = ',', second] = CANDIDATES.filter((_, index) => best > 0 && scores[index] === best);
  if (!second) return first;
  throw new SyncError(
    'BAD_FILE',
    `The cells of ${path} could be separated by ${JSON.stringify(first)} or by ${JSON.stringify(second)}. Set "delimiter".`,
  );
}
