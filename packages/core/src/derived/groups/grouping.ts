import { messageOf, SyncError } from '../../base/errors.ts';
import { parseWallTime } from '../../cursor/wall-time.ts';
import { fingerprint } from '../../idempotency/fingerprint.ts';
import { encodeKey, type Key, usableKey } from '../../idempotency/key.ts';

/** The records that share one value of `by`, in the order of their keys. */
export interface Group<T, K extends Key = Key> {
  key: K;
  records: T[];
}

/** The options of `groupsOf`. */
export interface GroupOptions<T, K extends Key = Key> {
  /** When the group can gain no more members: a `Date`, epoch milliseconds, or the source's wall time. */
  closesAt?(group: Group<T, K>): Date | number | string;
}

const STRAY = '(no group) ';

/** Whether this is the id of a record for which `by` failed. Such a record forms a group that is set aside. */
export const isStray = (id: string): boolean => id.startsWith(STRAY);

const WITH_ZONE = /\d:\d\d(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)$/;

/** The user's functions, with their answers checked. */
export class Grouping<T> {
  readonly #by: (record: T) => Key | null;
  readonly #closesAt: GroupOptions<T>['closesAt'];
  readonly #timeZone: string | undefined;

  constructor(by: (record: T) => Key | null, { closesAt }: GroupOptions<T>, timeZone: string | undefined) {
    this.#by = by;
    this.#closesAt = closesAt;
    this.#timeZone = timeZone;
  }

  /** The id of the group of the record with this key; `undefined` if it is left out. */
  idOf(key: string, record: T): string | undefined {
    try {
      const value = this.#by(record);
      return value === null ? undefined : encodeKey(value);
    } catch {
      return STRAY + (usableKey(() => STRAY + key) ? key : fingerprint(key));
    }
  }

  groupOf(id: string, records: T[]): Group<T> {
    return { key: isStray(id) ? id : (this.#by(records[0] as T) as Key), records };
  }

  /** When a group closes, or `undefined` if `closesAt` fails. Without `closesAt`, it always was closed. */
  closingOf(group: Group<T>): number | undefined {
    try {
      return this.#checkedClosing(group);
    } catch {
      return undefined;
    }
  }

  /** A group's key. It throws for a group that is to be set aside. */
  keyOf(group: Group<T>): Key {
    const [first] = group.records;
    try {
      if (typeof group.key === 'string' && isStray(group.key)) encodeKey(this.#by(first as T) as Key);
    } catch (error) {
      const cure = 'Make "by" return text, an array of text, or null to leave the record out';
      throw new SyncError('INVALID_KEY', `The record is in no group. ${cure}. ${messageOf(error)}`);
    }
    this.#checkedClosing(group);
    return group.key;
  }

  #checkedClosing(group: Group<T>): number {
    if (!this.#closesAt) return Number.NEGATIVE_INFINITY;
    const given = this.#closesAt(group);
    const time = typeof given === 'string' ? this.#parse(given) : given?.valueOf();
    if (typeof time === 'number' && Number.isFinite(time)) return time;
    const text = this.#timeZone ? ", or wall time such as '2027-01-02 00:00'" : '';
    throw new SyncError('INVALID_RECORD', `"closesAt" gave ${given}. Make it return a Date${text}.`);
  }

  #parse(text: string): number | undefined {
    if (WITH_ZONE.test(text)) return Date.parse(text);
    return this.#timeZone === undefined ? undefined : parseWallTime(text, this.#timeZone)?.getTime();
  }
}
