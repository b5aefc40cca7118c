import { expect, test } from 'vitest';
import { delayOf, offsetOf, quietMsOf, spread } from '../src/worker/timing.ts';

test('an offset depends on the name alone', () => {
  // SHA-256 of "abc" begins ba7816bf.
  expect(offsetOf('abc', 2 ** 32)).toBe(0xba7816bf);
  expect(offsetOf('abc', 0)).toBe(0);
});

test('tenants with like names are spread evenly', () => {
  const perSecond = new Array(30).fill(0);
  for (let i = 0; i < 10_000; i++) perSecond[Math.floor(offsetOf(`tenant-${i}`, 30_000) / 1000)]++;
  expect(Math.min(...perSecond)).toBeGreaterThan(270);
  expect(Math.max(...perSecond)).toBeLessThan(400);
});

test('a tick is put off by the offset, and a retry is not', () => {
  expect([spread(120_000, 700), spread(130_123, 700)]).toEqual([120_700, 130_123]);
});

test('a visit for no reason never falls between a tick and its offset', () => {
  const [quietMs, offsetMs] = [30_000, 100_000];
  for (let tickInMs = 0; tickInMs < 300_000; tickInMs += 1000) {
    const delayMs = delayOf(tickInMs + offsetMs, quietMs, offsetMs);
    expect(delayMs < tickInMs || delayMs === tickInMs + offsetMs).toBe(true);
  }
  expect(delayOf(Number.POSITIVE_INFINITY, quietMs, offsetMs)).toBe(quietMs);
});

test('a larger fleet looks at its quiet tenants less often', () => {
  expect([100, 1000, 10_000].map((tenants) => quietMsOf(tenants, 30_000))).toEqual([
    30_000, 100_000, 1_000_000,
  ]);
});
