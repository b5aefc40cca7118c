import { plainNumber } from '@sync/core';
import { expect, test } from 'vitest';

test.each([
  [7.1, '7.1'],
  [1e-7, '0.0000001'],
  [-1.5e-25, '-0.00000000000000000000000015'],
  [1e21, '1000000000000000000000'],
  ['1.2345678901234567890123E3', '1234.5678901234567890123'],
  ['0.5e1', '5'],
  ['2.50', '2.50'],
  ['e7', 'e7'],
])('writes %s as %s', (value, text) => {
  expect(plainNumber(value)).toBe(text);
});
