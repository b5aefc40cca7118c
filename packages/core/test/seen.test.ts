import { expect, test } from 'vitest';
import { SeenSet } from '../src/idempotency/seen.ts';

test.each([0, 1_798_884_000_000])('every id keeps its mark as the set grows, with the salt %i', (salt) => {
  const seen = new SeenSet(salt);
  const ids = Array.from({ length: 50_000 }, (_, i) => String(2_100_000_000_000_000_000n + BigInt(i)));
  expect(ids.filter((id, i) => seen.mark(id, i + 1) !== 0)).toEqual([]);
  expect(ids.filter((id, i) => !seen.has(id) || seen.mark(id, 1) !== i + 1)).toEqual([]);
  expect(ids.filter((id) => seen.has(`-${id}`))).toEqual([]);
});
