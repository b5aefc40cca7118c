import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { createDashboard } from '@sync/monitor';
import { sqliteStore } from '@sync/sink-sqlite';
import { onTestFinished } from 'vitest';
import { createDatabase } from '../servers/databases.ts';

const base64 = (text: string) => Buffer.from(text).toString('base64');

/** Text as a careless server might quote it. */
export const echoes = (text: string) => [text, encodeURIComponent(text), base64(text), base64(`s=${text}&`)];

/** The secrets that show in `text`, as they are, URL-encoded, or in Base64 wherever it starts. */
export function leaksIn(text: string, secrets: Iterable<string>): string[] {
  const spellings = (secret: string) => [
    secret,
    encodeURIComponent(secret),
    ...['', '1', '12'].map((lead) => base64(lead + secret).slice(4, -4)),
  ];
  return [...secrets].filter((secret) => spellings(secret).some((spelling) => text.includes(spelling)));
}

export const shown = (value: unknown) =>
  inspect(value, {
    depth: null,
    showHidden: true,
    getters: true,
    maxStringLength: null,
    maxArrayLength: null,
  });

export const oneItem = () =>
  fromRecords(() => [{ sku_id: 'A1', i_id: 'A', name: '螺栓', unit: '个' }], { key: (item) => item.sku_id });

/**
 * Runs a strategy once after each of the `steps`, and gives as one text all that this leaves for anyone to see:
 * errors, log lines, events, reports, dashboard pages, the objects themselves, and the store's file.
 */
export async function everythingSeen({ store: given, steps = [() => {}], ...options }): Promise<string> {
  const { url: path, drop } = await createDatabase();
  onTestFinished(drop);
  const seen: unknown[] = [];
  const see = (value: unknown) => void seen.push(shown(value));
  const store = given ?? sqliteStore(path);
  const strategy = defineStrategy({ name: 'copy', source: oneItem(), alerts: { failures: 1 }, ...options });
  const sync = createSync({ store, strategies: [strategy], logger: { info: see, warn: see, error: see } });
  for (const event of ['started', 'progress', 'request', 'published', 'finished', 'warning', 'alert']) {
    sync.on(event, see);
  }
  const dashboard = createDashboard(sync, { authorize: () => true, onError: see });
  for (const step of steps) {
    step();
    await sync.runAll().then(see, see);
    for (const asked of [sync.status(), sync.runs('copy'), sync.rejectedRecords('copy')].map((p) =>
      p.then(see, see),
    ))
      await asked;
    for (const page of ['', '?strategy=copy', '?strategy=copy&view=set-aside']) {
      seen.push(await (await dashboard(new Request(`http://127.0.0.1/${page}`))).text());
    }
  }
  see([options, store, strategy, sync, dashboard]);
  await sync.close();
  if (!given) seen.push(readFileSync(path, 'utf8'));
  return seen.join('\n');
}
