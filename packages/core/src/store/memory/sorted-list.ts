const CHUNK = 512;

/** The first index whose item has reached the goal, or the length if none has. */
function bisect<T>(items: readonly T[], reached: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A set kept in order, in chunks, so that no edit moves more than one chunk's items. */
export class SortedList<T extends Position, Position = T> {
  readonly #chunks: T[][] = [];
  readonly #compare: (a: Position, b: Position) => number;

  constructor(compare: (a: Position, b: Position) => number) {
    this.#compare = compare;
  }

  add(item: T): void {
    if (this.#chunks.length === 0) return void this.#chunks.push([item]);
    const { chunk, items, index } = this.#locate(item);
    items.splice(index, 0, item);
    if (items.length > CHUNK) this.#chunks.splice(chunk + 1, 0, items.splice(CHUNK / 2));
  }

  /** Removes the item at this position, which must be in the list. */
  delete(position: Position): void {
    const { chunk, items, index } = this.#locate(position);
    items.splice(index, 1);
    if (items.length === 0) this.#chunks.splice(chunk, 1);
  }

  /** The items at or beyond a position. The list must not change meanwhile. */
  *from(position: Position): Generator<T> {
    let { chunk, index } = this.#locate(position);
    for (; chunk < this.#chunks.length; chunk++, index = 0) {
      const items = this.#chunks[chunk] as T[];
      while (index < items.length) yield items[index++] as T;
    }
  }

  #locate(position: Position) {
    const reached = (item: T) => this.#compare(item, position) >= 0;
    const beyond = bisect(this.#chunks, (items) => this.#compare(items[0] as T, position) > 0);
    const chunk = Math.max(0, beyond - 1);
    const items = this.#chunks[chunk] ?? [];
    return { chunk, items, index: bisect(items, reached) };
  }
}
