import { hash } from 'node:crypto';

function inFieldOrder(_field: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A short digest of a value's content. The order of fields does not count; the order of array items does. */
export const fingerprint = (value: unknown): string =>
  hash('sha256', JSON.stringify(value, inFieldOrder) ?? '', 'base64url').slice(0, 22);

/** Whether two JSON texts hold the same content, whatever the order of their fields. */
export const sameContent = (a: string, b: string): boolean =>
  a === b || (a.length === b.length && fingerprint(JSON.parse(a)) === fingerprint(JSON.parse(b)));
