const MAX_SHARED = 20_000;

/**
 * A result may list a million keys, so what it holds is made small: parts that repeat are shared, and the rest
 * goes through `JSON.parse`, which leaves no spare room in an object.
 */
export function createPacker() {
  const shared = new Map<string, object>();
  let lastKey: string[] = [];

  function pack<T extends object>(value: T): T {
    const json = JSON.stringify(value);
    const packed = shared.get(json) ?? Object.freeze(JSON.parse(json));
    if (shared.size < MAX_SHARED) shared.set(json, packed);
    return packed as T;
  }

  return {
    pack,
    /** Keys come in order, so the lines of a bill share its number. */
    key(json: string): string | string[] {
      const key: string | string[] = JSON.parse(json);
      if (typeof key === 'string') return key;
      lastKey = key.map((part, index) => (part === lastKey[index] ? lastKey[index] : part));
      return lastKey;
    },
  };
}
