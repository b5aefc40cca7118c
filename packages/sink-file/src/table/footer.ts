import { hasLabel, isNote, plain, textsOf } from './cells.ts';
import type { Layout } from './layout.ts';
import type { Row } from './row.ts';

const CHINESE_TOTAL = /^\p{sc=Han}{0,4}(?:合计|总计|小计)(?:金额|数量|笔数)?(?:\(.*\))?(?::.*)?$/u;
// Less certain than the Chinese words, since "Total" can also be a name.
const ENGLISH_TOTAL = /^(?:grand|sub)?totals?(?::.*)?$/;
const MAY_BE_TOTAL = /计|total/i;

const amountIn = (cell: Row['cells'][number]): number =>
  typeof cell === 'string' ? Number(cell) || Number(cell.replace(/[,¥￥$元]/g, '')) || 0 : 0;

/** Tells the totals and the notes of a table from its records. `first` is the row under the header. */
export function footerFinder({ width, isShort }: Layout, first: Row | undefined) {
  const sums: number[] = [];
  const opensWithNote = (row: Row) => isNote(textsOf(row)[0] ?? '');
  // Text like "颜色：红" marks a note only if ordinary records do not start that way too.
  const notesStandOut = width > 1 && !(first && !isShort(first) && opensWithNote(first));
  const isSparse = (row: Row) => isShort(row) || textsOf(row).length * 2 <= width;

  function totalLabel(row: Row): 'sure' | 'likely' | undefined {
    const text = row.cells.find(Boolean);
    if (typeof text !== 'string' || !MAY_BE_TOTAL.test(text)) return undefined;
    if (CHINESE_TOTAL.test(plain(text))) return 'sure';
    return ENGLISH_TOTAL.test(plain(text)) ? 'likely' : undefined;
  }

  /** A total row is labelled as one, and either holds a column's sum or has too few cells for a record. */
  function isTotal(row: Row): boolean {
    const label = totalLabel(row);
    if (!label) return false;
    const [, ...figures] = textsOf(row);
    const onlyFigures = figures.length + 1 < width && figures.every((text) => /\d|^[-/]+$/.test(text));
    return (
      isShort(row) ||
      (label === 'sure' && onlyFigures) ||
      row.cells.some((cell, index) => Math.abs((sums[index] ?? 0) / amountIn(cell) - 1) < 1e-9)
    );
  }

  function startsFooter(row: Row, previous: Row | undefined): boolean {
    // A lone cell after an empty line is a note. The last row of a truncated file has no empty line before it.
    if (isShort(row) && previous && row.line > previous.line + 1 && textsOf(row).length === 1) return true;
    if (!opensWithNote(row)) return false;
    const signed = textsOf(row).every((text, index) => index % 2 === 1 || hasLabel(text));
    return (
      isShort(row) ||
      (notesStandOut &&
        (isSparse(row) || (signed && /[:：]$/.test(textsOf(row)[0] ?? '')) || textsOf(row).every(hasLabel)))
    );
  }

  return {
    isTotal,
    saysTotal: (row: Row): boolean => totalLabel(row) !== undefined,
    /** Adds a record to the sums. */
    count({ cells }: Row): void {
      cells.forEach((cell, index) => {
        sums[index] = (sums[index] ?? 0) + amountIn(cell);
      });
    },
    /** Whether the table's last rows, from `at` on, are a note and what belongs to it. */
    isFooter: (rows: readonly Row[], at: number): boolean =>
      rows
        .slice(at)
        .every(
          (row, index) =>
            startsFooter(row, rows[at + index - 1]) || isTotal(row) || (index > 0 && isSparse(row)),
        ) &&
      // A subtotal may be followed by records that have few cells.
      !(
        isTotal(rows[at] as Row) &&
        rows.slice(at + 1).some((row) => textsOf(row).length > 1 && !opensWithNote(row) && !isTotal(row))
      ),
  };
}
