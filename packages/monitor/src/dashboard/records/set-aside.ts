import { hash } from 'node:crypto';
import type { RejectedRecord, Sync } from '@sync/core';
import type { Address } from '../address.ts';

/** The most set-aside records that one page reads. */
export const MOST_READ = 2000;

/** Which of the set-aside records to give. */
export type Filter = Pick<Address, 'q' | 'code' | 'reason' | 'after'>;

/** A short name for a record's reason, which records with the same reason share. */
export const reasonId = ({ code, reason }: RejectedRecord): string =>
  hash('sha256', code + reason, 'base64url').slice(0, 12);

/** Reads on from `after` until it has `enough` that pass the filter, or has read `within`. */
export async function readSetAside(
  sync: Sync,
  strategy: string,
  { q: search, code, reason, after }: Filter,
  { enough, within = MOST_READ }: { enough: number; within?: number },
) {
  const passes = (record: RejectedRecord) =>
    (!code || record.code === code) && (!reason || reasonId(record) === reason);
  const limit = Math.min(enough, within, 500);
  const records: RejectedRecord[] = [];
  let next = after;
  for (let read = 0; read < within && records.length < enough; read += limit) {
    const page = await sync.rejectedPage(strategy, { after: next, limit, search });
    records.push(...page.records.filter(passes));
    next = page.next;
    if (next === undefined) break;
  }
  return { records, next };
}

/** Items in groups that share an id, the largest group first. */
export function grouped<T>(items: readonly T[], idOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const id = idOf(item);
    if (!groups.get(id)?.push(item)) groups.set(id, [item]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
