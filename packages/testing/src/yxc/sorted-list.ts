/** An array kept in order, so that a page of it is a slice and an edit is a binary search. */
export class SortedList<T> {
  readonly items: T[];
  readonly #compare: (a: T, b: T) => number;

  /** Takes over `items`. No two of them may compare as equal. */
  constructor(items: T[], compare: (a: T, b: T) => number) {
    this.items = items.sort(compare);
    this.#compare = compare;
  }

  /** The place of the first item that passes a test which all later items pass too. */
  firstWhere(test: (item: T) => boolean): number {
    let low = 0;
    let high = this.items.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (test(this.items[middle] as T)) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  add(item: T): void {
    this.items.splice(this.#placeOf(item), 0, item);
  }

  delete(item: T): void {
    const at = this.#placeOf(item);
    if (this.items[at] === item) this.items.splice(at, 1);
  }

  #placeOf(item: T): number {
    return this.firstWhere((other) => this.#compare(other, item) >= 0);
  }
}
