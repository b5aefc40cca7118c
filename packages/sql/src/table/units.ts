import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import type { Cell } from '../database/driver.ts';
import { groupBy } from './dialect.ts';
import { cellIdentity } from './identity.ts';
import type { Target } from './layout.ts';
import type { Unit, Wait } from './order.ts';
import type { Row } from './row.ts';
import type { Table } from './table.ts';

const SPARE_TEXT_LENGTH = 13;

/** Writes units in their order, through `write`, which takes rows that do not wait for each other. */
export async function writeUnits(
  table: Table,
  units: readonly Unit[],
  write: (rows: Row[]) => Promise<void>,
): Promise<void> {
  const spareValue = spareValues(table, units);
  for (const level of groupBy(units, ({ level }) => String(level)).values()) {
    await write(level.flatMap(({ rows, circular }) => (circular.length ? [] : rows)));
    for (const { rows, circular } of level.filter(({ circular }) => circular.length)) {
      // These rows wait for each other in a circle, as when two swap a unique value. To break it, one row first gives
      // up its old value, or is first written without its parent.
      const orphans = new Map<Row, Target[]>();
      for (const [index, wait] of circular.entries()) {
        if (wait.reason === 'parent')
          orphans.set(wait.row, [...(orphans.get(wait.row) ?? []), ...wait.targets]);
        else await giveUp(table, wait, (target) => spareValue(target, index));
      }
      for (const row of rows) {
        const blank = (orphans.get(row) ?? []).filter((target) => mayBeBlank(table, target));
        const cells = row.cells.map((cell, at) => (blank.some((target) => target.at === at) ? null : cell));
        await write([{ ...row, cells }]);
      }
      await write([...orphans.keys()]);
    }
  }
}

/**
 * Whether a column can be set to null for a moment. Not if a foreign key points at it: the null would cascade to those
 * rows, and the link would be lost.
 */
const mayBeBlank = ({ layout: { key, shape } }: Table, target: Target) =>
  target.column.nullable &&
  !key.includes(target) &&
  !shape.references.some(({ targets }) => targets.includes(target.column.name));

async function giveUp(
  table: Table,
  { row, first, reason, targets }: Wait,
  spareValue: (target: Target) => Promise<Cell>,
): Promise<void> {
  const blank = targets.find((target) => mayBeBlank(table, target));
  if (blank) return table.set(first.cells, blank, null);
  // Otherwise the last column that changes gets a temporary value: in a unique index on (bill, position), the position.
  const differs = (target: Target) =>
    cellIdentity(first.cells[target.at], target) !== cellIdentity(row.cells[target.at], target);
  const target = targets.findLast((target) => differs(target) && !table.layout.key.includes(target));
  if (target && reason === 'value') await table.set(first.cells, target, await spareValue(target));
}

/** Gives a function for values that a column can hold and that no row is likely to have, until the row's turn. */
function spareValues(table: Table, units: readonly Unit[]) {
  const highest = new Map<Target, bigint>();
  const wholePart = (cell: Cell | undefined) => BigInt(/^\d+/.exec(String(cell))?.[0] ?? 0);

  async function highestIn(target: Target): Promise<bigint> {
    const known = highest.get(target);
    if (known !== undefined) return known;
    let value = wholePart(await table.highest(target));
    for (const { cells } of units.flatMap(({ rows }) => rows))
      if (wholePart(cells[target.at]) > value) value = wholePart(cells[target.at]);
    highest.set(target, value);
    return value;
  }

  return async (target: Target, index: number): Promise<Cell> => {
    const { capacity, type } = target.column;
    if (type === 'uuid') return randomUUID();
    if (capacity.kind === 'time') {
      const [day, time] = new Date(randomInt(10 ** 9, 10 ** 11)).toISOString().split(/[T.]/);
      return (capacity.dateless ? time : day) ?? null;
    }
    if (capacity.kind !== 'text') return (await highestIn(target)) + BigInt(index + 1);
    const length = Math.min(capacity.length ?? SPARE_TEXT_LENGTH, SPARE_TEXT_LENGTH);
    return randomBytes(length).toString('base64url').slice(0, length);
  };
}
