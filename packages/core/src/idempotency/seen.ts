const SLOT = 3; // two words of hash, then the mark
const MAX_LOAD = 0.85;
const GROWTH = 1.25;
// Each grows by itself, so that growing never doubles the memory or holds up the event loop.
const TABLES = 32;

interface Table {
  slots: Int32Array;
  size: number;
}

/** The slot that holds this hash, or else the free one where it belongs. */
function probe(slots: Int32Array, high: number, low: number): number {
  let at = ((high >>> 1) % (slots.length / SLOT)) * SLOT;
  while (slots[at + 2] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) {
    at += SLOT;
    if (at === slots.length) at = 0;
  }
  return at;
}

function grown(old: Int32Array): Int32Array {
  const slots = new Int32Array(Math.ceil((old.length / SLOT) * GROWTH + 16) * SLOT);
  for (let from = 0; from < old.length; from += SLOT) {
    if (old[from + 2] === 0) continue;
    const to = probe(slots, old[from] ?? 0, old[from + 1] ?? 0);
    for (let word = 0; word < SLOT; word++) slots[to + word] = old[from + word] ?? 0;
  }
  return slots;
}

/**
 * The ids that a run has met, each with a number. It keeps a 64-bit hash of each, off the heap, in about 16 bytes.
 * Should two ids share a hash, a delete waits for the next run, whose salt differs; no record is lost.
 */
export class SeenSet {
  readonly #tables: Table[] = [];
  readonly #salt: number;
  #high = 0;
  #low = 0;

  constructor(salt = 0) {
    this.#salt = salt | 0;
  }

  has(id: string): boolean {
    const { slots } = this.#tableOf(id);
    return slots[probe(slots, this.#high, this.#low) + 2] !== 0;
  }

  /** Gives `id` a mark above 0, and returns the mark it had: 0 if it is new. */
  mark(id: string, mark: number): number {
    const table = this.#tableOf(id);
    const { slots } = table;
    const at = probe(slots, this.#high, this.#low);
    const before = slots[at + 2] ?? 0;
    slots[at] = this.#high;
    slots[at + 1] = this.#low;
    slots[at + 2] = mark;
    if (before === 0 && ++table.size * SLOT > slots.length * MAX_LOAD) table.slots = grown(slots);
    return before;
  }

  /** Hashes the id, and gives the table that it belongs in. */
  #tableOf(id: string): Table {
    let high = this.#salt ^ 0x9e3779b9;
    let low = ~this.#salt ^ id.length;
    for (let i = 0; i < id.length; i++) {
      const unit = id.charCodeAt(i);
      high = Math.imul(high ^ unit, 0x85ebca6b);
      high ^= high >>> 15;
      low = Math.imul(low + unit, 0xc2b2ae35);
      low ^= low >>> 13;
    }
    this.#high = high;
    this.#low = low;
    const index = low & (TABLES - 1);
    this.#tables[index] ??= { slots: new Int32Array(4 * SLOT), size: 0 };
    return this.#tables[index];
  }
}
