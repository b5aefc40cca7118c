import { fingerprint } from '../idempotency/fingerprint.ts';

// At three bytes a character this stays within a store's limit on a term.
const LONGEST_PLAIN = 80;

/** Any text as a term that a store can index. Terms only narrow a search: callers check what they find. */
export const term = (text: string): string =>
  text.length > LONGEST_PLAIN || /\0|\p{Surrogate}/u.test(text) ? fingerprint(text) : text;

/** The text by which a field's value is matched; undefined for values that cannot be looked up. */
export const valueText = (value: unknown): string | undefined =>
  value === undefined || typeof value === 'object' ? undefined : String(value);

export const fieldTerm = (field: string, text: string): string => term(`${field}=${text}`);

/** The terms under which a record is found. */
export function indexTerms(record: Record<string, unknown>, indexes: readonly string[]): string[] {
  const terms: string[] = [];
  for (const field of indexes) {
    const text = valueText(record[field]);
    if (text !== undefined) terms.push(fieldTerm(field, text));
  }
  return terms;
}

/** The term of source records that looked up this key in the dataset `uid`. */
export const usesKey = (uid: string, key: string): string => term(`${uid}:${key}`);

/** The term of source records that looked up this field term in the dataset `uid`. */
export const usesValue = (uid: string, indexTerm: string): string => term(`${uid}/${indexTerm}`);
