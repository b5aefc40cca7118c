import { z } from 'zod';
import { SyncError } from '../base/errors.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';

/** Which part of a long list to read. */
export interface PageOptions {
  /** The `next` of the page before. It stays valid while records come and go. */
  after?: string;
  /** How many to read at most, up to 1,000. Default 100. */
  limit?: number;
}

export const pageOptions = z.strictObject({
  after: z.string().optional(),
  limit: z.int().positive().max(1000).default(100),
});

/**
 * Encodes a store's position in one list as text that fits in a URL. A checksum keeps a mistyped one from reaching the
 * store.
 */
export function sealed(list: string, position = ''): string {
  return `${fingerprint([list, position]).slice(0, 8)}.${Buffer.from(position).toString('base64url')}`;
}

/** Decodes a position that {@link sealed} encoded: which list it belongs to, and the store's position in it. */
export function unsealed<List extends string>(text: string | undefined, lists: readonly [List, ...List[]]) {
  if (text === undefined) return { list: lists[0], after: undefined };
  const position = Buffer.from(text.slice(9), 'base64url').toString();
  const list = lists.find((one) => sealed(one, position) === text);
  if (list) return { list, after: position || undefined };
  throw new SyncError(
    'INVALID_OPTION',
    '"after" is no position in this list. Pass the "next" of the page before.',
  );
}
