import { describe, expect, test } from 'vitest';
import { placed } from '../../src/paginator/numbered/list/list-page.ts';
import { ListedRow, SORT_KEY } from '../../src/paginator/numbered/list/row.ts';
import { runsAround } from '../../src/paginator/numbered/list/runs.ts';
import { advance, START } from '../../src/paginator/numbered/stitch/frontier.ts';
import { exactSeam } from '../../src/paginator/numbered/stitch/seam.ts';
import { SeamJudge } from '../../src/paginator/numbered/stitch/seam-judge.ts';
import { TieRecord } from '../../src/paginator/numbered/stitch/tie-record.ts';

describe('the run round the third row', () => {
  const runsIn = (values: string, sortKey?) => {
    const rows = [...values].map((value) => (value === '-' ? {} : { value }));
    return runsAround(
      rows.map((row) => new ListedRow(row, { idOf: String, sortKey })),
      2,
    );
  };

  test.each([
    ['abbbc', 3],
    ['bbbcd', 3],
    ['acbbb', 3],
    ['a--cd', 2],
    ['acbde', 0],
    ['bbbbb', 0],
    ['bcbbd', 0],
    ['abbcb', 0],
  ])('of %s has %i rows', (values, length) => {
    expect(runsIn(values)).toEqual(length ? [{ field: 'value', length }] : []);
  });

  test.each([
    ['bbbbb', 5],
    ['abbcb', 2],
  ])('of %s has %i rows if the sort key says so', (values, length) => {
    expect(runsIn(values, (row) => row.value)).toEqual([{ field: SORT_KEY, length }]);
  });
});

test.each([
  ['no field, until rows trade places', [], []],
  ['the field with the shortest runs', [{ time: 2, day: 40 }], ['time']],
  ['both of two fields that are alike', [{ time: 2, day: 2 }], ['time', 'day']],
  [
    'one of them, once they differ',
    [
      { time: 2, day: 2 },
      { time: 3, day: 40 },
    ],
    ['time'],
  ],
  [
    'no field that failed to hold a pair',
    [
      { time: 2, day: 40 },
      { day: 40, buyer: 2 },
    ],
    ['day'],
  ],
  ['every field, if none held all pairs', [{ time: 2 }, { day: 40 }], ['time', 'day', 'buyer']],
])('varying ties are blamed on %s', (_, swaps, blamed) => {
  const ties = new TieRecord();
  for (const lengths of swaps) {
    const runs = Object.entries(lengths).map(([field, length]) => ({ field, length }));
    ties.note(START, { reordered: true, swaps: [runs] });
  }
  expect(['time', 'day', 'buyer'].filter((field) => ties.varies(field))).toEqual(blamed);
});

describe('after a first page of 100 of 1,000 rows', () => {
  const pageOf = (offset: number, ids: number[], total = 1000) =>
    placed({ records: ids, total }, { page: 1, size: 100, offset, end: offset + 100 }, { idOf: String });
  const from = (first: number) => Array.from({ length: 100 }, (_, index) => first + index);
  const frontier = advance(START, exactSeam(START, pageOf(0, from(0)), 0));
  const judgeOf = (known = {}, uniqueIds = false) =>
    Object.assign(new SeamJudge({ sizes: { size: 100, fixed: false }, settings: { uniqueIds } }), known);

  test.each([
    ['any shift in a list that seemed still', false, 1, 1000, true],
    ['no small shift in a list that moves', true, 5, 1000, false],
    ['a large shift on', true, 6, 1000, true],
    ['a large shift back', true, -6, 1000, true],
    ['no shift that inserts explain', true, 15, 1010, false],
    ['no shift that deletes explain', true, -15, 990, false],
    ['a shift on, though rows were deleted', true, 6, 990, true],
  ])('the reader doubts %s', (_, moving, shift, total, doubted) => {
    const judge = judgeOf({ moving });
    const seam = judge.seamOf(frontier, pageOf(70, from(70 - shift), total));
    expect(seam).toMatchObject({ joined: true, shift });
    expect(judge.doubts(frontier, seam)).toBe(doubted);
  });

  test('two rows that line up are proof only while the list is still', () => {
    const joins = (known) => judgeOf(known).seamOf(frontier, pageOf(98, from(98))).joined;
    expect([joins({}), joins({ moving: true })]).toEqual([true, false]);
  });

  test('a gap among the shared rows calls for more of them', () => {
    const joins = (first: number) =>
      judgeOf().seamOf(frontier, pageOf(first, from(first).with(-1, 500).with(1, 501))).joined;
    expect([joins(94), joins(93)]).toEqual([false, true]);
  });

  test('a row that comes twice is no duplicate where ids are unique', () => {
    const joins = (uniqueIds) =>
      judgeOf({}, uniqueIds).seamOf(frontier, pageOf(90, from(90).with(50, 80))).joined;
    expect([joins(false), joins(true)]).toEqual([true, false]);
  });

  test('the first four seams that a change of total disturbs are read again, from a third of a page back', () => {
    const judge = judgeOf();
    const check = (total) => judge.checkFor(frontier, judge.seamOf(frontier, pageOf(95, from(95), total)));
    expect([1000, 1001, 1001, 1001, 1001, 1001].map(check)).toEqual([undefined, 34, 34, 34, 34, undefined]);
  });
});
