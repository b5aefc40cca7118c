import { plain, textsOf } from './header.ts';
import type { Row } from './row.ts';

const LABEL = /^(合计|总计|(grand)?totals?):?$/;

const amountIn = (cell: Row['cells'][number]): number =>
  typeof cell === 'string' ? Number(cell.includes(',') ? cell.replaceAll(',', '') : cell) || 0 : 0;

/** Tells a row of totals from a record: it says so, and one of its cells is the sum of those above. */
export function totalFinder() {
  const sums: number[] = [];
  return {
    add(rows: readonly Row[]): void {
      for (const { cells } of rows) {
        cells.forEach((cell, index) => {
          sums[index] = (sums[index] ?? 0) + amountIn(cell);
        });
      }
    },
    isTotal: (row: Row): boolean =>
      LABEL.test(plain(textsOf(row)[0] ?? '')) &&
      row.cells.some((cell, index) => Math.abs((sums[index] ?? 0) / amountIn(cell) - 1) < 1e-9),
  };
}
