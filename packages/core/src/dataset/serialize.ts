import { SyncError } from '../base/errors.ts';
import { limits } from '../base/limits.ts';

/** Whether JSON holds the value as it is. Refuses nesting past the limit, and with it any cycle. */
function isPlain(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null)
    return typeof value !== 'bigint' && typeof value !== 'function';
  if (depth > limits.nesting) {
    throw new SyncError(
      'LIMIT_EXCEEDED',
      `The record nests deeper than ${limits.nesting} levels. Flatten it in "map".`,
    );
  }
  if ('toJSON' in value || value instanceof Map || value instanceof Set || value instanceof Promise)
    return false;
  let plain = true;
  for (const field in value) {
    const child = (value as Record<string, unknown>)[field];
    if (typeof child !== 'string' && !isPlain(child, depth + 1)) plain = false;
  }
  return plain;
}

function withinLimit(json: string): string {
  // Measuring also joins the pieces that JSON.stringify gives, which take nearly twice the memory.
  if (Buffer.byteLength(json) <= limits.recordBytes) return json;
  throw new SyncError(
    'LIMIT_EXCEEDED',
    `The record is over ${limits.recordBytes} bytes. Leave its largest field out in "map".`,
  );
}

// JSON.stringify would turn each of these into null or {} without a word.
function refuseLossy(this: Record<string, unknown>, field: string, value: unknown): unknown {
  const given = this[field];
  if (given instanceof Promise)
    throw new SyncError('INVALID_RECORD', `"${field}" is a promise. Write "await" before it in "map".`);
  if (typeof value === 'function')
    throw new SyncError('INVALID_RECORD', `"${field}" is a function. Call it, or leave it out, in "map".`);
  const lossy =
    given instanceof Map ||
    given instanceof Set ||
    (given instanceof Date && value === null) ||
    (typeof value === 'number' && !Number.isFinite(value));
  if (!lossy) return typeof value === 'bigint' ? String(value) : value;
  throw new SyncError(
    'INVALID_RECORD',
    `"${field}" is ${given}, which JSON cannot hold. Convert it in "map".`,
  );
}

/** A mapped record as JSON, and as it will read back. A field that `mustShow` is null where JSON would drop it. */
export function serialize(
  record: unknown,
  mustShow?: (field: string) => boolean,
): { data: string; stored: Record<string, unknown> } {
  const plain = isPlain(record, 1) && !mustShow;
  const data = plain
    ? JSON.stringify(record)
    : JSON.stringify(record, function (field, value) {
        return value === undefined && mustShow?.(field) ? null : refuseLossy.call(this, field, value);
      });
  const stored = plain ? record : JSON.parse(data);
  if (typeof stored !== 'object' || stored === null || Array.isArray(stored)) {
    const found = Array.isArray(stored) ? 'an array' : typeof stored;
    throw new SyncError(
      'INVALID_RECORD',
      `The record is ${found}. Make "map" return an object, or null to leave it out.`,
    );
  }
  return { data: withinLimit(data), stored };
}

const TAG = '\0type';
const REVIVERS = { date: (text: string) => new Date(text), bigint: BigInt, number: Number };

function tag(this: Record<string, unknown>, field: string, value: unknown): unknown {
  if (this[field] instanceof Date) return { [TAG]: 'date', text: String(value) };
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) {
    return { [TAG]: typeof value, text: String(value) };
  }
  return value;
}

/** A source record as text from which `map` gets the same values again; undefined if it is past a limit. */
export function freeze(record: unknown): string | undefined {
  try {
    return withinLimit(isPlain(record, 1) ? JSON.stringify(record) : JSON.stringify(record, tag));
  } catch {
    return undefined;
  }
}

export function thaw(raw: string): unknown {
  if (!raw.includes(JSON.stringify(TAG))) return JSON.parse(raw);
  return JSON.parse(
    raw,
    (_field, value) => REVIVERS[value?.[TAG] as keyof typeof REVIVERS]?.(value.text) ?? value,
  );
}
