import { type Random, seededRandom } from '../fake/random.ts';
import { DAY_MS } from '../fake/time.ts';
import type { Entity, Entry, References, YxcFields } from './entity.ts';
import type { YxcQuirks } from './quirks.ts';
import { Views } from './views.ts';

/** A record as the fake holds it: its list row and detail together, not encrypted. */
export type YxcTruth = YxcFields & { id: string; name: string; is_active: boolean };

/** How a change is committed. */
export interface YxcCommit {
  /** It is stamped now, but is seen only after this long. Default: the `visibilityLagMs` quirk. */
  lateByMs?: number;
  /** The time to stamp it with in place of the server's, or `false` to leave the old stamp. */
  stamp?: Date | false;
}

/** What the tables of one account book share. */
export interface Book extends References {
  quirks: YxcQuirks;
  /** The server's time. */
  now(): number;
  /** Makes a change after a delay, or at once if there is none. */
  commit(delayMs: number, change: () => void): void;
  /** Makes the delayed changes that are due. */
  settle(): void;
}

/** The records of one list, and the ways to change them. */
export class YxcTable {
  readonly entity: Entity;
  /** The records that it began with. */
  readonly founders: readonly Entry[];
  readonly views: Views;
  readonly #byId = new Map<string, Entry>();
  readonly #book: Book;
  readonly #random: Random;
  #serial = 0;

  constructor(entity: Entity, book: Book, start: { count: number; seed: number; disabledShare: number }) {
    this.entity = entity;
    this.#book = book;
    this.#random = seededRandom(start.seed);
    // Spread over the year that ended a day ago.
    const firstAt = book.now() - 366 * DAY_MS;
    this.founders = Array.from({ length: start.count }, (_, index) => {
      const entry = this.#create(firstAt + Math.floor((index / start.count) * 365 * DAY_MS));
      entry.enabled =
        Math.floor((index + 1) * start.disabledShare) === Math.floor(index * start.disabledShare);
      this.#byId.set(entry.id, entry);
      return entry;
    });
    this.views = new Views([...this.founders]);
  }

  /** The ids of the records that exist now, oldest first. */
  ids(): string[] {
    this.#book.settle();
    return [...this.#byId.keys()];
  }

  all(): YxcTruth[] {
    return this.ids().map((id) => this.get(id));
  }

  get(id: string): YxcTruth {
    this.#book.settle();
    const entry = this.#require(id);
    const { row, detail } = this.entity;
    const fields = { ...row(entry, this.#book), ...detail?.(entry, this.#book), ...entry.edits };
    return { ...fields, id, name: entry.name, is_active: entry.enabled };
  }

  find(id: string): Entry | undefined {
    return this.#byId.get(id);
  }

  /** Adds a record with generated values for the fields not given, and returns its id. */
  add({ id, ...fields }: YxcFields = {}, commit: YxcCommit = {}): string {
    const entry = this.#create(commit.stamp ? commit.stamp.getTime() : this.#book.now(), id);
    if (this.#byId.has(entry.id)) throw new RangeError(`${this.entity.path} already has ${entry.id}.`);
    setFields(entry, fields);
    this.#commit(commit, () => {
      this.#byId.set(entry.id, entry);
      this.views.add(entry);
    });
    return entry.id;
  }

  /** A bulk import: records that share one stamp. */
  addMany(count: number, fields: YxcFields = {}, commit: YxcCommit = {}): string[] {
    const stamp = commit.stamp || new Date(this.#book.now());
    return Array.from({ length: count }, () => this.add(fields, { ...commit, stamp }));
  }

  /** Sets fields, the tenant's own included. One set to `undefined` is no longer sent. */
  edit(id: string, fields: YxcFields, commit: YxcCommit = {}): void {
    const entry = this.#require(id);
    const at = commit.stamp ? commit.stamp.getTime() : this.#book.now();
    this.#commit(commit, () => {
      if (!this.#byId.has(id)) return;
      this.views.delete(entry);
      setFields(entry, fields);
      if (commit.stamp !== false) entry.modifiedAt = at;
      this.views.add(entry);
    });
  }

  rename(id: string, name: string, commit?: YxcCommit): void {
    this.edit(id, { name }, commit);
  }

  /** Enables a record, or approves a bill. */
  enable(id: string, commit?: YxcCommit): void {
    this.editStatus(id, { enable: 1 }, commit);
  }

  /** Disables a record, or takes back a bill's approval. */
  disable(id: string, commit?: YxcCommit): void {
    this.editStatus(id, { enable: 0 }, commit);
  }

  /** An edit, such as a stock move, that is stamped only if the `statusChangeStamps` quirk says so. */
  editStatus(id: string, fields: YxcFields, commit?: YxcCommit): void {
    this.edit(id, fields, this.#book.quirks.statusChangeStamps ? commit : { stamp: false, ...commit });
  }

  remove(id: string, commit: YxcCommit = {}): void {
    const entry = this.#require(id);
    this.#commit(commit, () => {
      this.#byId.delete(id);
      this.views.delete(entry);
    });
  }

  /** Makes one seeded change to a random record, and says which. Call it from `beforeRequest` for a busy source. */
  churn(
    kinds: readonly ('edit' | 'rename' | 'add' | 'remove' | 'flip')[] = ['edit', 'rename', 'add', 'remove'],
  ) {
    const random = this.#random;
    const kind = this.#byId.size ? random.pick(kinds) : 'add';
    if (kind === 'add') return { kind, id: this.add() };
    const { id, serial, enabled } = random.pick(this.views.entries);
    const dice = random.int(0, 2 ** 31);
    if (kind === 'edit') this.edit(id, { remark: `备注 ${dice}` });
    else if (kind === 'rename') this.rename(id, this.entity.name(serial, dice));
    else if (kind === 'flip') this.editStatus(id, { enable: Number(!enabled) });
    else this.remove(id);
    return { kind, id };
  }

  #create(at: number, id?: YxcFields[string]): Entry {
    const { firstId, name, number } = this.entity;
    const serial = ++this.#serial;
    const dice = this.#random.int(0, 2 ** 30 - 1);
    return {
      serial,
      id: String(id ?? firstId + BigInt(serial - 1)),
      dice,
      createdAt: at,
      name: name(serial, dice),
      number: number(serial),
      enabled: true,
      modifiedAt: at,
      edits: undefined,
    };
  }

  #commit({ lateByMs = this.#book.quirks.visibilityLagMs }: YxcCommit, change: () => void): void {
    this.#book.commit(lateByMs, change);
  }

  #require(id: string): Entry {
    const entry = this.#byId.get(id);
    if (!entry) throw new RangeError(`${this.entity.path} has no record ${id}.`);
    return entry;
  }
}

function setFields(entry: Entry, { enable, ...fields }: YxcFields): void {
  if (enable !== undefined) entry.enabled = String(enable) === '1';
  if (typeof fields.name === 'string') entry.name = fields.name;
  const number = fields.number ?? fields.bill_no;
  if (typeof number === 'string') entry.number = number;
  entry.edits = { ...entry.edits, ...fields };
}
