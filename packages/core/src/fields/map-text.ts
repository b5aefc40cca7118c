/** What follows each place where `text` has `word` as a whole word. */
function after(text: string, word: string): string[] {
  const parts = text.split(word);
  return parts.filter((part, i) => i > 0 && !/[\w$]/.test((parts[i - 1]?.at(-1) ?? '') + part.slice(0, 1)));
}

/**
 * Searches the source text of a `map` function. It is used only to break a tie between source fields whose values were
 * equal.
 */
export class MapText {
  readonly #code: string;

  constructor(code: string) {
    this.#code = code;
  }

  names(name: string): boolean {
    return after(this.#code, name).length > 0;
  }

  /** Whether it sets one name from the other, as in `total: row.qty` or `({ qty: total })`. */
  pairs(one: string, other: string): boolean {
    const sets = (left: string, right: string) =>
      after(this.#code, left).some(
        (rest) => after(/^["']?\s*[:=][^,;}\n]*/.exec(rest)?.[0] ?? '', right).length,
      );
    return sets(one, other) || sets(other, one);
  }

  /** Whether it has this value as a literal. */
  hasLiteral(value: unknown): boolean {
    if (typeof value !== 'string') return this.names(String(value));
    return [...`'"\``].some((quote) => this.#code.includes(quote + value + quote));
  }
}
