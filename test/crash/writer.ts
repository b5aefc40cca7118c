// The host process that gets killed: writer.ts <database> <name>. It runs when told to, and its source is its parent.
import { createSync, defineStrategy, pagedSource, systemClock, timeWindow } from '@sync/core';
import type { Item } from './catalogue.ts';
import { ask, listen, openDatabase, tell } from './child.ts';

const [url = '', name = ''] = process.argv.slice(2);

const source = pagedSource({
  id: 'catalogue',
  fetchPage: ({ page, pageSize, window }) =>
    ask<{ records: Item[]; total: number }>('page', { page, pageSize, since: window?.since.getTime() }),
  exists: (id) => ask<boolean>('exists', { id }),
  key: (item) => item.id,
  cursor: timeWindow(),
});

let aheadMs = 0;
const { store, sink } = await openDatabase(url, name);
// Each page and each write waits for the parent, so a busy parent cannot miss the moment that it has picked.
const write: typeof sink.write = (changes, context) =>
  ask('write', {}).then(() => sink.write(changes, context));
const sync = createSync({
  store,
  strategies: [defineStrategy({ name, source, sink: { ...sink, write } })],
  leaseMs: 300,
  pollMs: 50,
  clock: { ...systemClock, now: () => Date.now() + aheadMs },
});
for (const event of ['started', 'progress', 'published'] as const)
  sync.on(event, (details) => tell(event, details));

listen((ahead) => {
  aheadMs = ahead;
  return sync.run(name).catch((error) => error.report);
});
