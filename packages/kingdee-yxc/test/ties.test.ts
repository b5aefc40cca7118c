import { readAll } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc } from '@sync/testing';
import { describe, expect, test } from 'vitest';

const DAY = 86_400_000;

// By name, the rows show what ties. Newest first they do not, for they carry no time.
describe.each(['usual', 'newest'] as const)('a busy list in the %s order', (masterOrder) => {
  describe.each(['stable', 'unstable', 'rotating'] as const)('with %s ties', (ties) => {
    test.each([
      ['twelve of 12 rows', 12, 12, masterOrder === 'usual' ? 4 : 1],
      ['one of 150 rows', 1, 150, 1],
    ])('%s, loses no material that stands still', async (_, imports, size, seeds) => {
      for (let seed = 1; seed <= seeds; seed++) {
        const fake = fakeYxc({
          seed,
          materials: 100,
          disabledShare: 0,
          rateLimit: false,
          quirks: { ties, masterOrder },
        });
        for (let nth = 1; nth <= imports; nth++) {
          const fields = masterOrder === 'usual' ? { name: `导入商品 ${nth}` } : {};
          fake.materials.addMany(size, fields, { stamp: new Date(Date.now() - nth * DAY) });
        }
        const touched = new Set();
        fake.beforeRequest(() => touched.add(fake.materials.churn().id));
        const read = new Set((await readAll(createKingdeeYxc(fake.options).materials())).map(({ id }) => id));
        expect(
          fake.materials.ids().filter((id) => !read.has(id) && !touched.has(id)),
          `seed ${seed}`,
        ).toEqual([]);
      }
    });
  });
});
