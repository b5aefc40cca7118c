import { firstWhere } from '../fake/collections.ts';

/** An array kept in order, so that a page of it is a slice and an edit is a binary search. */
export class SortedList<T> {
  readonly items: T[];
  readonly #compare: (a: T, b: T) => number;

  /** Takes over `items`. No two of them may compare as equal. */
  constructor(items: T[], compare: (a: T, b: T) => number) {
    this.items = items.sort(compare);
    this.#compare = compare;
  }

  firstWhere(test: (item: T) => boolean): number {
    return firstWhere(this.items, test);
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
