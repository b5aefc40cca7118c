/** The rows that a page number and a page size ask for: from `offset` up to `end`, counted from 0. */
export type Slot = { page: number; size: number; offset: number; end: number };

/** The page sizes to choose from: any up to `size`, or that alone. */
export type Sizes = { size: number; fixed: boolean };

export function slotHolding(row: number, size: number): Slot {
  const before = Math.floor(Math.max(0, row) / size);
  return { page: before + 1, size, offset: before * size, end: (before + 1) * size };
}

/** Of the pages that hold `row`, the one that reaches furthest. */
export function slotFrom(row: number, { size, fixed }: Sizes): Slot {
  let best = slotHolding(row, size);
  for (let smaller = size - 1; !fixed && row + smaller > best.end; smaller--) {
    const slot = slotHolding(row, smaller);
    if (slot.end > best.end) best = slot;
  }
  return best;
}

/** The page that goes furthest past `end` and overlaps it by `overlap` rows, or by as many as can be had. */
export function slotAfter(end: number, overlap: number, sizes: Sizes): Slot {
  const slot = slotFrom(end - overlap, sizes);
  return slot.end > end ? slot : slotAfter(end, overlap - 1, sizes);
}
