import { readAll } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc } from '@sync/testing';
import { expect, test } from 'vitest';

test('500 still materials all come, though page 2 once holds a row of page 1 in place of its 41st', async () => {
  const fake = fakeYxc({ materials: 500, disabledShare: 0, rateLimit: false });
  let [early, replaced] = [undefined, false];
  async function fetch(...request) {
    const response = await fake.options.fetch(...request);
    const body = await response.clone().json();
    if (!(body.data?.rows?.length > 40 && Number(body.data.count) === 500) || replaced) return response;
    if (early) [body.data.rows[40], replaced] = [early, true];
    early = body.data.rows[7];
    return Response.json(body);
  }
  const read = await readAll(createKingdeeYxc({ ...fake.options, fetch }).materials());
  expect(replaced).toBe(true);
  expect(read.map(({ id }) => id).sort()).toEqual(fake.materials.ids().sort());
});
