import { readAs } from '@sync/core';
import { expect, test } from 'vitest';

const none = undefined;

test.each([
  // sent, then as string, decimal, integer and boolean
  [1, '1', '1', 1, true],
  ['0', '0', '0', 0, false],
  ['TRUE', 'TRUE', none, none, true],
  [false, 'false', none, none, false],
  [1e-7, '0.0000001', '0.0000001', none, none],
  ['0E-10', '0E-10', '0.0000000000', 0, none],
  ['12.000', '12.000', '12.000', 12, none],
  ['1.00000000000000000001', '1.00000000000000000001', '1.00000000000000000001', none, none],
  ['1900000000000000001', '1900000000000000001', '1900000000000000001', none, none],
  ['0x10', '0x10', none, none, none],
  [' ', ' ', none, none, none],
  [null, none, none, none, none],
  [[1], none, none, none, none],
])('reads %j exactly, or not at all', (sent, ...expected) => {
  const { string, decimal, integer, boolean } = readAs;
  expect([string, decimal, integer, boolean].map((read) => read(sent))).toEqual(expected);
});
