/** The rows that a page number and a page size ask for: from `offset` up to `end`, counted from 0. */
export type Span = { page: number; size: number; offset: number; end: number };

/** The page sizes to choose from: any up to `size`, or that alone. */
export type PageSizes = { size: number; fixed: boolean };

export function spanHolding(row: number, size: number): Span {
  const before = Math.floor(Math.max(0, row) / size);
  return { page: before + 1, size, offset: before * size, end: (before + 1) * size };
}

/** Of the pages that hold `row`, the one that reaches furthest. */
export function spanFrom(row: number, { size, fixed }: PageSizes): Span {
  let best = spanHolding(row, size);
  for (let smaller = size - 1; !fixed && row + smaller > best.end; smaller--) {
    const span = spanHolding(row, smaller);
    if (span.end > best.end) best = span;
  }
  return best;
}

/** The page that goes furthest past `end` and overlaps it by `overlap` rows, or by as many as can be had. */
export function spanAfter(end: number, overlap: number, sizes: PageSizes): Span {
  const span = spanFrom(end - overlap, sizes);
  return span.end > end ? span : spanAfter(end, overlap - 1, sizes);
}
