import type { Call } from '@sync/core';
import type { Gateway } from '../gateway/gateway.ts';
import { asText } from '../records/fields.ts';
import { type Row, withProblem } from '../records/row.ts';
import { askDetail } from './detail.ts';

const textOf = (value: unknown): string => {
  const text = asText(value);
  return typeof text === 'string' && text.trim() ? text : '';
};

/**
 * Gives the function that sets `unit_name` on materials. A row that lacks the name costs one read of the list of
 * units, shared by all rows. Names are kept for one read only, so a renamed unit shows in the next.
 */
export function unitNamer(gateway: Gateway, readUnits: (call: Call) => Promise<Row[]>, call: Call) {
  let listed: Promise<Map<unknown, unknown>> | undefined;
  const unlisted = new Map<string, Promise<Row | undefined>>();

  const detailOf = async (entity: string, id: string) =>
    (await askDetail(gateway, `/jdy/v2/bd/${entity}_detail`, id, call)).detail;

  async function nameOf(unitId: string): Promise<string> {
    if (!unitId) return '';
    listed ??= readUnits(call).then((units) => new Map(units.map(({ id, name }) => [id, name])));
    const name = textOf((await listed).get(unitId));
    if (name) return name;
    if (!unlisted.has(unitId)) unlisted.set(unitId, detailOf('measure_unit', unitId));
    return textOf((await unlisted.get(unitId))?.name);
  }

  async function named(row: Row): Promise<Row> {
    if (row.unit_name || row.sync_problem) return row;
    const told = row.base_unit_id ? row : await detailOf('material', String(row.id));
    const unitId = textOf(told?.base_unit_id);
    row.unit_name = textOf(told?.base_unit_name) || (await nameOf(unitId));
    if (row.unit_name) return row;
    const cause = unitId ? `Its base unit ${unitId} cannot be found` : 'It has no base unit';
    return withProblem(row, `${cause}. Give material ${row.number} a unit in the account book.`);
  }

  return async (rows: Row[]): Promise<Row[]> => {
    for (const row of rows) row.unit_name = textOf(row.base_unit_name) || textOf(row.unit_name);
    return rows.every((row) => row.unit_name) ? rows : Promise.all(rows.map(named));
  };
}
