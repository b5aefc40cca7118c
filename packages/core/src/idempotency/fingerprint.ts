import { hash } from 'node:crypto';

function inFieldOrder(_field: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  const sorted = Object.create(null);
  for (const field of Object.keys(value).sort()) sorted[field] = (value as Record<string, unknown>)[field];
  return sorted;
}

function textOf(value: unknown): string {
  try {
    return JSON.stringify(value, inFieldOrder) ?? '';
  } catch {
    // A record with a cycle or endless nesting must get as far as being set aside, so its top level stands for it.
    return JSON.stringify(value, (field, item) =>
      field && Object(item) === item ? null : inFieldOrder(field, item),
    );
  }
}

/** A short digest of a value's content. The order of fields does not count; the order of array items does. */
export const fingerprint = (value: unknown): string =>
  hash('sha256', textOf(value), 'base64url').slice(0, 22);

/** Whether two JSON texts hold the same content, whatever the order of their fields. */
export const sameContent = (a: string, b: string): boolean =>
  a === b || (a.length === b.length && fingerprint(JSON.parse(a)) === fingerprint(JSON.parse(b)));

/** Whether two values would be stored with the same content, whatever the order of their fields. */
export const sameJson = (a: unknown, b: unknown): boolean =>
  sameContent(JSON.stringify(a) ?? 'null', JSON.stringify(b) ?? 'null');
