import { hash } from 'node:crypto';

const digestOf = (key: string) => hash('md5', key, 'buffer').readUIntBE(0, 6);

/** A set of keys at eight bytes each. Once in a hundred million look-ups among a million, it has one that was not added. */
export class KeySet {
  #digests = new Float64Array(1024);
  #size = 0;
  #sorted = true;

  add(key: string): void {
    if (this.#size === this.#digests.length) {
      const larger = new Float64Array(this.#size * 2);
      larger.set(this.#digests);
      this.#digests = larger;
    }
    this.#digests[this.#size++] = digestOf(key);
    this.#sorted = false;
  }

  has(key: string): boolean {
    if (!this.#sorted) this.#digests.subarray(0, this.#size).sort();
    this.#sorted = true;
    const digest = digestOf(key);
    let [low, high] = [0, this.#size];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#digests[middle] ?? 0) < digest) low = middle + 1;
      else high = middle;
    }
    return low < this.#size && this.#digests[low] === digest;
  }
}
