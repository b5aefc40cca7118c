import { SyncError } from '../base/errors.ts';
import { limits } from '../base/limits.ts';
import { isNameless } from './origin.ts';

/** What identifies a record: one value, or several. A whole number counts as its digits. */
export type Key = string | number | readonly (string | number)[];

// Text that reads as an encoded key, or that a database cannot hold: NUL and lone surrogates.
const NEEDS_QUOTING = /^\[?"|\0|\p{Surrogate}/u;

function partText(part: unknown): string {
  if (typeof part === 'string') return part;
  if (Number.isSafeInteger(part) || typeof part === 'bigint') return String(part);
  const found = typeof part === 'number' || part == null ? String(part) : `of type ${typeof part}`;
  throw new SyncError('INVALID_KEY', `The key is ${found}. Make "key" return text, or an array of text.`);
}

/**
 * The one text that stands for a key: the key itself, or JSON if it is composite or could be taken for JSON.
 * Two different keys never share a text. A missing, blank or over-long key is refused.
 */
export function encodeKey(key: Key): string {
  let text: string;
  if (Array.isArray(key)) {
    const parts = Array.from(key, partText);
    text = parts.some((part) => part.trim()) ? JSON.stringify(parts) : '';
  } else {
    text = partText(key);
    if (NEEDS_QUOTING.test(text)) text = JSON.stringify(text);
  }
  if (!text.trim()) {
    throw new SyncError('INVALID_KEY', 'The key is blank. Key on a field that every record fills in.');
  }
  if (text.length * 3 > limits.keyBytes && Buffer.byteLength(text) > limits.keyBytes) {
    throw new SyncError(
      'LIMIT_EXCEEDED',
      `The key is over ${limits.keyBytes} bytes. Key on a shorter field.`,
    );
  }
  return text;
}

/** The text of the key that `read` gives; `undefined` if it throws, or gives one that is refused. */
export function usableKey(read: () => unknown): string | undefined {
  try {
    return encodeKey(read() as Key);
  } catch {
    return undefined;
  }
}

/** The text of a key that a person gives: the key itself, or its text as a report shows it. */
export function keyText(key: Key): string {
  const shown = typeof key === 'string' && (isNameless(key) || usableKey(() => decodeKey(key)) === key);
  return shown ? key : encodeKey(key);
}

/** The key that {@link encodeKey} was given, with numbers as text. */
export const decodeKey = (text: string): string | string[] => (/^\[?"/.test(text) ? JSON.parse(text) : text);
