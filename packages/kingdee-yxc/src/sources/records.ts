import { type Call, readAs } from '@sync/core';
import type { Gateway } from '../gateway/gateway.ts';
import { isBlank } from '../records/fields.ts';
import { type Row, rowReader, withProblem } from '../records/row.ts';
import { askDetail } from './detail.ts';
import type { Plan } from './plan.ts';

/** A detail leaves some fields blank that its list row fills, such as a department's `full_name`. */
function laidOver(row: Row, detail: Row): Row {
  const merged = { ...row, ...detail };
  for (const name in row) if (isBlank(merged[name]) && !isBlank(row[name])) merged[name] = row[name];
  return merged;
}

/** Turns what a list and its details send into records. */
export function recordMaker(gateway: Gateway, plan: Plan) {
  const read = rowReader(
    { ...plan.declared, ...plan.fields },
    plan.decrypt ? gateway.decryptor() : undefined,
  );
  // The user's fields may be in the detail alone, so they are checked once it is merged.
  const listed = Object.entries(plan.listed).filter(([name]) => !(name in plan.fields));
  const readListed = plan.merge ? rowReader(Object.fromEntries(listed)) : read;

  function withStatus(row: Row, enable: unknown): Row {
    if (plan.status) row.is_active = readAs.boolean(enable) !== false;
    return row;
  }

  async function merged(row: Row, detailPath: string, call: Call): Promise<Row | undefined> {
    const { sync_problem, ...sent } = row;
    if (!sent.id || typeof sent.id !== 'string') {
      return withProblem(sent, sync_problem ?? `The record has no "id" to ask ${detailPath} for.`);
    }
    const { detail, unclear } = await askDetail(gateway, detailPath, sent.id, call);
    if (unclear) return withProblem(sent, `Its detail could not be read. ${unclear}`);
    if (!detail) return undefined;
    return withStatus(read(laidOver(sent, detail)), isBlank(detail.enable) ? sent.is_active : detail.enable);
  }

  const { detailPath, filler = () => async (rows) => rows } = plan;
  return {
    transform(call: Call) {
      const fill = filler(call);
      return (rows: readonly unknown[], enable: number | undefined) =>
        fill(rows.map(readListed).map((row) => withStatus(row, enable ?? row.enable)));
    },
    complete:
      plan.merge && detailPath
        ? async (rows: readonly Row[], call: Call) => {
            const records = await Promise.all(rows.map((row) => merged(row, detailPath, call)));
            const filled = (await filler(call)(records.filter((record) => record !== undefined))).values();
            return records.map((record) => record && filled.next().value);
          }
        : undefined,
  };
}
