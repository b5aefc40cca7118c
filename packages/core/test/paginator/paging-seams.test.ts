import { describe, expect, test } from 'vitest';
import { placed } from '../../src/paginator/numbered/list/list-page.ts';
import { advance, bookmarkOf, frontierAt, START } from '../../src/paginator/numbered/stitch/frontier.ts';
import { exactSeam, seamOf } from '../../src/paginator/numbered/stitch/seam.ts';

// Each letter is a row, and its capital is that row edited. A sorted list has the ties ab, cd, ef, ghij and kl.
const TIES = ['ab', 'cd', 'ef', 'ghij', 'kl'];
const sortKey = (row: string) => TIES.find((tie) => tie.includes(row.toLowerCase())) ?? row;
const PROOF = { exact: 1, exactWithRepeat: 5, shifted: (scatter: number) => 3 + 3 * scatter };

/** How a page of `rows` at `offset` meets a list that was read as far as "abcdefghi". */
function meet(
  offset: number,
  rows: string,
  { sorted = false, resumed = false, noDuplicates = false, trusted = false } = {},
) {
  const traits = { idOf: (row: string) => row.toLowerCase(), sortKey: sorted ? sortKey : undefined };
  const pageOf = (offset: number, { length: size }: string, records: string[]) =>
    placed({ records, total: 100 }, { page: 1, size, offset, end: offset + size }, traits);
  const read = advance(START, exactSeam(START, pageOf(0, 'abcdefghi', [...'abcdefghi']), 0));
  const frontier = resumed ? frontierAt(bookmarkOf(read, 4)) : read;
  const proof = { ...PROOF, noDuplicates, mayVary: () => !trusted };
  const seam = seamOf(frontier, pageOf(offset, rows, [...rows]), proof);
  return { ...seam, fresh: seam.fresh.map(({ row }) => row).join('') };
}

describe.each([[false], [true]])('a page (resumed: %s)', (resumed) => {
  test.each([
    ['overlaps as expected', 7, 'hijkl', { fresh: 'jkl', exact: true }],
    ['overlaps by many rows', 3, 'defghijk', { fresh: 'jk', exact: true }],
    ['was pushed on by an insert', 7, 'ghijk', { fresh: 'jk', shift: 1 }],
    ['was pulled back by a delete', 5, 'ghijk', { fresh: 'jk', shift: -1 }],
    ['holds a true duplicate after a long overlap', 4, 'efghiij', { fresh: 'ij' }],
    ['holds an earlier row that was edited and moved', 7, 'hijkB', { fresh: 'jkB' }],
    ['starts the list', 0, 'xyz', { fresh: 'xyz' }],
  ])('joins if it %s', (_, offset, rows, expected) => {
    expect(meet(offset, rows, { resumed })).toMatchObject({ joined: true, ...expected });
  });

  test.each([
    ['shares no row', 7, 'klmno'],
    ['shares only rows that were edited, and so may have moved', 7, 'HIklm'],
    ['has shifted, and shares too few rows', 6, 'hijkl'],
    ['shares rows that have traded places', 6, 'hgijk'],
    ['repeats a row after a short overlap', 7, 'hijgk'],
    ['is an earlier page over again', 8, 'cdefg'],
  ])('does not join if it %s', (_, offset, rows) => {
    expect(meet(offset, rows, { resumed }).joined).toBe(false);
  });
});

test('an id that comes twice is disorder where ids are unique, however long the overlap', () => {
  expect(meet(4, 'efghiij', { noDuplicates: true })).toMatchObject({ joined: false, disordered: true });
});

test.each([
  ['lines up from before the last tie', 5, 'fghijk', { joined: true, tied: false }],
  ['lines up only within the last tie', 7, 'hijkl', { joined: false, tied: true, disordered: false }],
  ['starts with the first row of the last tie', 6, 'ghijk', { joined: false, tied: true }],
  ['has shifted, with rows before the last tie', 5, 'efghij', { joined: true, shift: 1 }],
  ['has shifted, within the last tie', 7, 'ghijk', { joined: false, tied: true }],
  ['has shifted, and shares too few rows', 5, 'efxyz', { joined: false }],
  ['shuffles only rows that tie', 4, 'fejhgi', { reordered: true, disordered: false, fresh: 'j' }],
  ['shuffles rows that do not tie', 2, 'efcdghi', { joined: false, disordered: true }],
])('a page of a sorted list that %s', (_, offset, rows, expected) => {
  expect(meet(offset, rows, { sorted: true })).toMatchObject(expected);
});

test('a page that starts within the last tie joins once such ties are trusted', () => {
  expect(meet(7, 'hijkl', { sorted: true, trusted: true })).toMatchObject({ joined: true, fresh: 'jkl' });
});
