import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc } from '@sync/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { databaseKinds, useDatabases, useStore } from '../servers/index.ts';
import { tablesIn } from '../sinks/tables.ts';
import { all, rows } from './support.ts';

describe.each(databaseKinds)('through a %s store into a table', (kind) => {
  const databases = useDatabases(kind);
  const it = test.runIf(databases.available);

  async function deliver(options) {
    const url = await databases.create();
    const tables = tablesIn(kind, url);
    const strategy = defineStrategy({ name: 'copy', sink: tables.sink({ create: true }), ...options });
    const sync = createSync({ store: useStore(url), strategies: [strategy] });
    onTestFinished(() => sync.close());
    await sync.run(strategy);
    return { sync, ...tables };
  }

  it('bare 19-digit ids and a 20-digit amount keep every digit, in the detail requests too', async () => {
    const ids = ['1900000000000000001', '1900000000000000002'];
    const fake = fakeYxc({ currencies: 0, quirks: { bareNumbers: true } });
    for (const id of ids) fake.currencies.add({ id, rate: '1234567890.1234567891' });
    const { column } = await deliver({ source: createKingdeeYxc(fake.options).currencies({ detail: true }) });
    expect(await column('id')).toEqual(ids);
    expect(await column('rate')).toEqual(ids.map(() => expect.stringMatching(/^1234567890\.12345678910*$/)));
    expect(fake.requests.flatMap(({ url }) => url.searchParams.get('id') ?? []).sort()).toEqual(ids);
  });

  it('one NUL among 100 rows stops at most its own row, and four-byte characters come back unchanged', async () => {
    const list = rows(100, { name: '螺栓' });
    list[13].name = 'a\0b';
    list[70].name = '😀𠮷';
    const { sync, run } = await deliver({ source: fromRecords(() => list, { key: ({ id }) => id }) });
    const refused = kind === 'mysql' ? [] : [list[13]];
    expect(await all(sync.dataset('copy').scan())).toEqual(list);
    expect(await run('select id, name from items order by id')).toEqual(
      list.filter((row) => !refused.includes(row)).map(({ id, name }) => ({ id, name })),
    );
    expect(await sync.rejectedRecords('copy')).toMatchObject(
      refused.map(({ id }) => ({ key: id, reason: expect.stringContaining('NUL') })),
    );
  });
});
