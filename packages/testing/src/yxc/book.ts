import { wallTime } from '../fake/time.ts';
import { billEntities } from './bills.ts';
import type { Entity } from './entity.ts';
import { masterEntities } from './masters.ts';
import { materialEntities } from './materials.ts';
import type { YxcQuirks } from './quirks.ts';
import { type Book, YxcTable } from './table.ts';

const entities = { ...materialEntities, ...masterEntities, ...billEntities };

/** The lists of an account book, named as the client's methods are. */
export type YxcTableName = keyof typeof entities;

interface Start {
  counts: Partial<Record<YxcTableName, number>>;
  seed: number;
  disabledShare: number;
  quirks: YxcQuirks;
  now(): number;
}

const NOTHING = { id: '', number: '', name: '' };

/** Generates an account book. */
export function openBook({ counts, seed, disabledShare, quirks, now }: Start) {
  const unknown = Object.keys(counts).find((name) => !Object.hasOwn(entities, name));
  if (unknown) throw new TypeError(`fakeYxc has no option or table "${unknown}".`);
  const tables: Record<string, YxcTable> = {};
  let delayed: { at: number; change(): void }[] = [];

  const book: Book = {
    quirks,
    now,
    pick(table, dice) {
      const founders = tables[table]?.founders ?? [];
      return founders[dice % founders.length] ?? NOTHING;
    },
    find: (table, id) => tables[table]?.find(id),
    timeText: (at) => wallTime(at, quirks.utcOffsetHours),
    commit(delayMs, change) {
      book.settle();
      if (delayMs > 0) delayed.push({ at: now() + delayMs, change });
      else change();
    },
    settle() {
      const time = now();
      const due = delayed.filter(({ at }) => at <= time).sort((a, b) => a.at - b.at);
      if (due.length) delayed = delayed.filter(({ at }) => at > time);
      for (const { change } of due) change();
    },
  };

  for (const [name, entity] of Object.entries<Entity>(entities)) {
    const count = counts[name as YxcTableName] ?? entity.count;
    tables[name] = new YxcTable(entity, book, { count, seed: seed * 100 + name.length, disabledShare });
  }
  return { book, tables: tables as Record<YxcTableName, YxcTable> };
}
