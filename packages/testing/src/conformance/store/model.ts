import assert from 'node:assert/strict';
import type { Entry, Lease, Shelf, StoredDataset, Write } from '@sync/core';
import { type Random, seededRandom } from '../../fake/random.ts';
import { byBytes, type Checks, drain, leaseOn, NOW } from './harness.ts';

const SHELVES: Shelf[] = ['records', 'origins'];
const KEYS = ['a', 'A', 'a ', 'b', 'c', '物', '😀', '\uffff'];
const TERMS = ['t', 'T', 't ', '😀'];
const STEPS = 120;

type Row = { shelf: Shelf; entry: Entry; terms: readonly string[] };

/** The simplest possible store, to compare real ones with: a list of entries, oldest first. */
class Model {
  rows: Row[] = [];
  version = 0;
  floor = 0;

  history(shelf: Shelf, at: number, key: string): Row[] {
    return this.rows.filter((row) => row.shelf === shelf && row.entry.key === key && row.entry.version <= at);
  }

  current(shelf: Shelf, at: number): Row[] {
    return KEYS.toSorted(byBytes).flatMap((key) => this.history(shelf, at, key).slice(-1));
  }

  write(write: Write, writtenAt: number): void {
    const { shelf, key } = write;
    const version = this.version + 1;
    const newest = this.history(shelf, version, key).at(-1);
    if (write.op !== 'tag')
      this.rows = this.rows.filter((row) => row !== newest || row.entry.version < version);
    else if (newest) newest.terms = [...newest.terms, ...write.terms];
    if (write.op !== 'put') return;
    const { data, deleted = false, terms = [] } = write;
    this.rows.push({ shelf, terms, entry: { key, data, deleted, version, writtenAt } });
  }

  rollback(): void {
    this.rows = this.rows.filter(({ entry }) => entry.version <= this.version);
  }

  prune(floor: number): void {
    const shown = SHELVES.flatMap((shelf) => this.current(shelf, floor));
    this.rows = this.rows.filter(
      (row) => row.entry.version > floor || (shown.includes(row) && !row.entry.deleted),
    );
    this.floor = floor;
  }
}

type Dice = Random['int'];

const some = <T>(roll: Dice, items: T[]) => items.filter(() => roll(1, 3) === 1);

async function change(roll: Dice, model: Model, lease: Lease, step: number): Promise<void> {
  const action = roll(1, 10);
  if (action === 1) {
    model.rollback();
    return lease.rollback();
  }
  if (action === 2) {
    model.prune(roll(model.floor, model.version));
    return lease.prune(model.floor);
  }
  // A view changes no answer, though a store may keep its records differently once it has one.
  if (action === 3) await lease.expose([]);
  const writes = SHELVES.flatMap((shelf) =>
    some(roll, KEYS).map((key): Write => {
      const [kind, terms] = [roll(1, 8), some(roll, TERMS)];
      if (kind <= 2) return kind === 1 ? { op: 'revert', shelf, key } : { op: 'tag', shelf, key, terms };
      return { op: 'put', shelf, key, terms, data: `${step}`, deleted: kind <= 4 };
    }),
  );
  const publish = roll(1, 3) === 1;
  for (const write of writes) model.write(write, NOW + step);
  if (publish) model.version++;
  return lease.commit({ writes, state: `${step}`, now: NOW + step, publish });
}

const entriesOf = (rows: Row[]) => rows.map(({ entry }) => entry);
const byKey = (entries: Entry[]) => entries.toSorted((a, b) => byBytes(a.key, b.key));

async function compare(roll: Dice, model: Model, dataset: StoredDataset): Promise<void> {
  const { version, floor } = model;
  assert.equal((await dataset.head()).version, version);
  const shelf = SHELVES[roll(0, 1)] as Shelf;
  const key = KEYS[roll(0, KEYS.length - 1)] as string;
  const [at, limit, terms] = [roll(floor, version + 1), roll(1, 5), some(roll, TERMS)];
  const since = roll(0, at);
  const current = model.current(shelf, at);
  const live = current.filter(({ entry }) => !entry.deleted);

  assert.deepEqual(byKey(await dataset.get(shelf, at, KEYS)), entriesOf(current));
  assert.deepEqual(await dataset.history(shelf, at, key), entriesOf(model.history(shelf, at, key)));
  assert.deepEqual(await drain((slice) => dataset.scan(shelf, at, slice), limit), entriesOf(live));

  const found = await drain((slice) => dataset.find(shelf, at, terms, slice), limit);
  const matches = (row: Row) => terms.filter((term) => row.terms.includes(term)).length;
  const distinct = [...new Map(found.map((entry) => [JSON.stringify(entry), entry])).values()];
  assert.deepEqual(byKey(distinct), entriesOf(live.filter(matches)));
  assert.ok(found.length <= live.reduce((sum, row) => sum + matches(row), 0), 'at most once for each term');

  const changes = await drain((slice) => dataset.changes(shelf, at, since, slice), limit);
  assert.deepEqual(byKey(changes), entriesOf(current.filter(({ entry }) => entry.version > since)));
  assert.deepEqual(
    changes,
    changes.toSorted((a, b) => a.version - b.version),
  );
}

export const modelChecks: Checks = Object.fromEntries(
  [1, 2, 3].map((seed): [string, Checks[string]] => [
    `every read agrees with a simple model through ${STEPS} random steps (seed ${seed})`,
    async ({ dataset }) => {
      const [roll, model, lease] = [seededRandom(seed).int, new Model(), await leaseOn(dataset)];
      for (let step = 0; step < STEPS; step++) {
        await change(roll, model, lease, step);
        await compare(roll, model, dataset);
      }
    },
  ]),
);
