const SLOT = 3; // two words of hash, then the mark
const MAX_LOAD = 0.75;

/**
 * The ids that a run has met, each with a number. It keeps a 64-bit hash of each, off the heap, in 16 to 32 bytes.
 * Should two ids share a hash, a delete waits for the next run, whose salt differs; no record is lost.
 */
export class SeenSet {
  size = 0;
  #slots = new Int32Array(256 * SLOT);
  #high = 0;
  #low = 0;
  readonly #salt: number;

  constructor(salt = 0) {
    this.#salt = salt | 0;
  }

  has(id: string): boolean {
    return this.#slots[this.#find(id) + 2] !== 0;
  }

  /** Gives `id` a mark above 0, and returns the mark it had: 0 if it is new. */
  mark(id: string, mark: number): number {
    const at = this.#find(id);
    const before = this.#slots[at + 2] ?? 0;
    this.#slots[at] = this.#high;
    this.#slots[at + 1] = this.#low;
    this.#slots[at + 2] = mark;
    if (before === 0 && ++this.size * SLOT > this.#slots.length * MAX_LOAD) this.#grow();
    return before;
  }

  #find(id: string): number {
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
    return this.#probe(high, low);
  }

  #probe(high: number, low: number): number {
    const slots = this.#slots;
    let at = ((high >>> 0) % (slots.length / SLOT)) * SLOT;
    while (slots[at + 2] !== 0 && (slots[at] !== high || slots[at + 1] !== low))
      at = (at + SLOT) % slots.length;
    return at;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    this.#slots = slots;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      const to = this.#probe(old[from] ?? 0, old[from + 1] ?? 0);
      for (let word = 0; word < SLOT; word++) slots[to + word] = old[from + word] ?? 0;
    }
  }
}
