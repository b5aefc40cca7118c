import { pagedSource, readAll } from '@sync/core';
import { seededRandom } from '@sync/testing';
import { expect, test } from 'vitest';

test.for([1, 2, 3, 4, 5])(
  'a tie that keeps a fixed page from holding still is read whole once the list has moved (seed %i)',
  async (seed) => {
    const random = seededRandom(seed);
    // The tie starts in the middle of the third page, and runs into the fourth.
    const rows = Array.from({ length: 24 }, (_, id) => ({ id, stamp: Math.min(id, 16) }));
    let requests = 0;
    const source = pagedSource({
      id: 'list',
      key: ({ id }) => id,
      sortKey: ({ stamp }) => stamp,
      uniqueIds: true,
      pageSize: 6,
      fixedPageSize: true,
      concurrency: 1,
      fetchPage({ page }) {
        if (++requests === 2) rows.shift();
        const sorted = random.shuffle([...rows]).sort((a, b) => a.stamp - b.stamp);
        return { records: sorted.slice((page - 1) * 6, page * 6), total: rows.length };
      },
    });
    expect(await readAll(source)).toEqual(expect.arrayContaining(rows));
  },
);
