/** The rows that a page number and a page size ask for: from `offset` up to `end`, counted from 0. */
export interface Slot {
  page: number;
  size: number;
  offset: number;
  end: number;
}

/** The page sizes that a server takes: any up to `size`, or that alone. */
export type Sizes = { size: number; fixed: boolean };

function slotHolding(row: number, size: number): Slot {
  const before = Math.floor(row / size);
  return { page: before + 1, size, offset: before * size, end: (before + 1) * size };
}

/** Of the pages that hold `row`, the one that reaches furthest. */
export function slotFrom(row: number, { size, fixed }: Sizes): Slot {
  const from = Math.max(0, row);
  let best = slotHolding(from, size);
  for (let smaller = size - 1; !fixed && from + smaller > best.end; smaller--) {
    const slot = slotHolding(from, smaller);
    if (slot.end > best.end) best = slot;
  }
  return best;
}

/** The page that goes furthest past `end` and overlaps it by `overlap` rows, or by as many as can be had. */
export function slotAfter(end: number, overlap: number, sizes: Sizes): Slot {
  for (let rows = overlap; ; rows--) {
    const slot = slotFrom(end - rows, sizes);
    if (slot.end > end) return slot;
  }
}
