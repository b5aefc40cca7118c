// A host process for inputs past the limits: capped.ts <kind of source> <its address, path or flaw>
import { createSync, defineStrategy, memoryStore, pagedSource } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fileSource } from '@sync/sink-file';

function nested(levels: number): object {
  let value = {};
  for (let level = 0; level < levels; level++) value = { value };
  return value;
}

const flaws = {
  large: () => ({ id: 'bad', text: 'x'.repeat(20_000_000) }),
  deep: () => ({ id: 'bad', value: nested(200_000) }),
  circular() {
    const record = { id: 'bad' };
    return Object.assign(record, { first: record, second: record });
  },
  'deep-keyless': () => ({ value: nested(200_000) }),
  'long-key': () => ({ id: 'k'.repeat(1_000_000) }),
};

const sources = {
  api: (baseUrl: string) =>
    createKingdeeYxc({ baseUrl, clientId: '1', clientSecret: 'secret', outerInstanceId: '1' }).materials(),
  file: (path: string) => fileSource(path),
  record(flaw: string) {
    const records = [{ id: 'before' }, flaws[flaw](), { id: 'after' }];
    return pagedSource({
      id: 'list',
      fetchPage: ({ page, pageSize }) => ({
        records: records.slice((page - 1) * pageSize, page * pageSize),
        total: records.length,
      }),
      key: (record) => record.id,
    });
  },
};

// The kernel's own figure for the peak starts from that of the parent.
let memoryMb = 0;
const weigh = () => {
  memoryMb = Math.max(memoryMb, Math.round(process.memoryUsage.rss() / 2 ** 20));
};
setInterval(weigh, 5).unref();

const [kind = '', input = ''] = process.argv.slice(2);
const strategy = defineStrategy({ name: 'input', source: sources[kind](input) });
const sync = createSync({ store: memoryStore(), strategies: [strategy] });
const { error, created } = await sync.run(strategy).catch(({ report }) => report);
const setAside = await sync.rejectedRecords(strategy);
await sync.close();
weigh();
const { userCPUTime, systemCPUTime } = process.resourceUsage();
const cost = { memoryMb, cpuMs: Math.round((userCPUTime + systemCPUTime) / 1000) };
console.log(JSON.stringify({ error, created, setAside, cost }));
