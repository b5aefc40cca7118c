import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reconcile } from '../../src/reconcile/reconcile.ts';
import { opener, side } from './sides.ts';

describe('against a naive comparison', () => {
  const ids = ['a', 'a b', 'a\tb', 'a\n', '~', '螺栓', '😀', '\ud800', '["a"]', '007', '7'];
  const row = (id) => fc.record({ id, cents: fc.integer({ min: -3, max: 3 }) });

  async function check(left, right, sum, tolerance) {
    const group = (rows) => {
      const groups = new Map();
      for (const { id, cents } of rows) groups.set(id, [...(groups.get(id) ?? []), cents]);
      return groups;
    };
    const total = (cents) => cents.reduce((a, b) => a + b);
    const [lefts, rights] = [group(left), group(right)];
    const naive = { matched: 0, onlyLeft: [], onlyRight: [], different: [], duplicates: [] };
    for (const id of new Set([...lefts.keys(), ...rights.keys()])) {
      const [a, b] = [lefts.get(id), rights.get(id)];
      const repeated = !sum && (a?.length > 1 || b?.length > 1);
      if (repeated) naive.duplicates.push(id);
      if (!a || !b) naive[a ? 'onlyLeft' : 'onlyRight'].push(id);
      else if (repeated) continue;
      else if (Math.abs(total(a) - total(b)) <= tolerance) naive.matched++;
      else naive.different.push(`${id} ${(total(a) - total(b)) / 100}`);
    }

    const qty = {
      left: (r) => r.cents / 100,
      right: (r) => `${r.cents}E-2`,
      sum,
      tolerance: tolerance / 100,
    };
    const key = (r) => r.id;
    const options = { left: side(left, { key }), right: side(right, { key }), compare: { qty } };
    const result = await reconcile(options, opener());
    expect(result.matched).toBe(naive.matched);
    for (const list of ['onlyLeft', 'onlyRight', 'duplicates']) {
      expect(result[list].map(({ key }) => key).sort()).toEqual(naive[list].sort());
    }
    const different = result.different.map(({ key, fields }) => `${key} ${fields[0].difference}`);
    expect(different.sort()).toEqual(naive.different.sort());
    return result;
  }

  test('small inputs agree, in whatever order they are read', async () => {
    const rows = fc.array(row(fc.constantFrom(...ids)), { maxLength: 15 });
    const agrees = fc.asyncProperty(rows, rows, fc.boolean(), fc.nat(2), async (left, right, ...rule) => {
      expect(await check(left.toReversed(), right.toReversed(), ...rule)).toEqual(
        await check(left, right, ...rule),
      );
    });
    await fc.assert(agrees, { seed: 6, numRuns: 300 });
  });

  test('inputs large enough to be sorted on disk agree', async () => {
    const id = fc.tuple(fc.constantFrom(...ids), fc.nat(3000)).map((parts) => parts.join(''));
    const [left, right] = [1, 2].map((seed) => fc.sample(row(id), { seed, numRuns: 35_000 }));
    expect((await check(left, right, true, 1)).different.length).toBeGreaterThan(1000);
  });
});
