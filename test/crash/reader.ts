import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { openStore, query } from '../servers/databases.ts';
import type { Item } from './catalogue.ts';

const totalsOf = (items: Item[]) => `${items.length} rows, ${items.reduce((sum, { qty }) => sum + qty, 0)}`;
const textOf = (items: Item[]) => items.map(({ id, name, qty }) => `${id} ${name} ${qty}`).join('\n');

const NO_VIEW = /no such table|does not exist|doesn't exist/;

/** Reads a dataset from outside the process that writes it: through `scan()`, its view, and its sink's table. */
export function openReader(url: string, name: string) {
  const { store, end } = openStore(url);
  const source = fromRecords((): Item[] => [], { key: (item) => item.id });
  const dataset = createSync({ store, strategies: [defineStrategy({ name, source })] }).dataset<Item>(name);
  const view = store.viewName(name);

  async function scan(): Promise<Item[]> {
    const items = [];
    try {
      for await (const item of dataset.scan()) items.push(item);
    } catch (error) {
      if (error.code !== 'NOT_PUBLISHED') throw error;
    }
    return items;
  }

  // The view is made just before the first publish.
  let viewIsDue = false;

  async function viewTotals(): Promise<string | undefined> {
    const [row] = await query(url, `select count(*) as n, sum(qty) as qty from ${view}`).catch((error) => {
      if (!viewIsDue && NO_VIEW.test(error.message)) return [];
      throw error;
    });
    return row && `${row.n} rows, ${row.qty ?? 0}`;
  }

  return {
    end,

    /** How many rows the checkpoint of an unfinished run covers. */
    async checkpointed(): Promise<number> {
      const { state = '{}' } = await store.dataset('default', name).head();
      return JSON.parse(state).draft?.tally.fetched ?? 0;
    },

    /** Reads once each way, and fails unless each finds one of the `states` whole. Gives the one that `scan()` found. */
    async findsOneOf(states: Item[][]): Promise<Item[]> {
      const totals = await viewTotals();
      assert.ok(
        !totals || states.map(totalsOf).includes(totals),
        `The view shows ${totals}, not ${states.map(totalsOf)}.`,
      );
      const items = await scan();
      const found = states.find((state) => state.length === items.length && textOf(state) === textOf(items));
      assert.ok(found, `scan() gives ${totalsOf(items)}, not ${states.map(totalsOf)}.`);
      if (!totals && items.length > 0) assert.ok(await viewTotals(), 'Published records have no view.');
      return found;
    },

    /** Keeps reading while `work` runs. Once it has seen `after`, nothing else will do. Gives the number of reads. */
    async watch(before: Item[], after: Item[], work: Promise<unknown>): Promise<number> {
      let working = true;
      const stop = () => {
        working = false;
      };
      work.then(stop, stop);
      let reads = 0;
      for (let states = [before, after]; working; reads++) {
        const began = performance.now();
        if ((await this.findsOneOf(states)) === after) states = [after];
        // It leaves the writer most of a small machine.
        await Promise.race([sleep(2 * (performance.now() - began) + 20), work]);
      }
      await work;
      return reads;
    },

    /** After a run that succeeded: the dataset, its view and the sink all hold these items. */
    async findsEverywhere(items: Item[]): Promise<void> {
      viewIsDue = true;
      await this.findsOneOf([items]);
      const rows = (await query(url, `select id, name, qty from ${name} order by id`)) as Item[];
      assert.ok(
        textOf(rows) === textOf(items),
        `The sink holds ${rows.length} rows, unlike ${totalsOf(items)}.`,
      );
    },
  };
}
