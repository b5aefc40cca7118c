import type { Plan, PlannedChange, RejectedRecord, Trace } from '@sync/core';
import { printable, table } from './table.ts';

type Fields = Record<string, unknown>;

const LONGEST = 100;

const short = (text: string) => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);

/** The fields that differ, or the whole record if it is new or gone. */
function differences(before: Fields | undefined, after: Fields | undefined): string {
  if (!before || !after) return short(JSON.stringify(before ?? after));
  const changed = Object.keys({ ...before, ...after }).flatMap((field) => {
    const [was, is] = [before, after].map((record) => JSON.stringify(record[field]) ?? 'nothing');
    return was === is ? [] : `${field}: ${was} → ${is}`;
  });
  return short(changed.join(', '));
}

const kindOf = ({ before, after }: PlannedChange<Fields>) =>
  !after ? 'delete' : before ? 'update' : 'create';

export function printPlan({
  created,
  updated,
  deleted,
  rejected,
  toSend,
  massDelete,
  changes,
}: Plan<Fields>): string {
  const lines = [
    `A full run would create ${created}, update ${updated}, delete ${deleted}, set aside ${rejected} and send ${toSend}.`,
  ];
  if (massDelete) lines.push(`It would be held without --allow-mass-delete ${massDelete}.`);
  const rows = changes.map((change) => [
    kindOf(change),
    change.key,
    differences(change.before, change.after),
  ]);
  if (rows.length) lines.push('', table([['For example', 'Key', 'Record'], ...rows]));
  if (rows.some((row) => row.at(-1)?.endsWith('…'))) lines.push('--json shows the records whole.');
  return lines.join('\n');
}

export function printTrace({ history, setAside, delivery }: Trace<Fields>): string {
  const rows = history.map(({ op, record, stagedAt, version }, at) => {
    const before = history[at - 1];
    return [
      stagedAt,
      version,
      op === 'delete' ? 'deleted' : differences(before?.op === 'upsert' ? before.record : undefined, record),
    ];
  });
  const lines = [
    rows.length
      ? table([['Staged', 'Version', 'Record'], ...rows])
      : 'No record has been published under this key.',
  ];
  if (setAside) lines.push(printable(`Set aside (${setAside.code}): ${setAside.reason}`));
  if (delivery) {
    const { state, at, remoteId, reason } = delivery;
    lines.push(
      '',
      table([
        ['Delivery', 'Since', 'Id there', 'Reason'],
        [state, at, remoteId, reason],
      ]),
    );
  }
  return lines.join('\n');
}

/** Under each reason, the keys that have it. */
export function printSetAside(records: readonly RejectedRecord[]): string {
  const keys = new Map<string, string[]>();
  for (const { code, reason, key } of records) {
    const why = `${code}: ${reason}`;
    keys
      .set(why, keys.get(why) ?? [])
      .get(why)
      ?.push(`  ${key}`);
  }
  return [...keys].flat(2).map(printable).join('\n') || 'Nothing is set aside.';
}
