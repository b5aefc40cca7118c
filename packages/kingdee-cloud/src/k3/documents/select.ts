import { type Call, SyncError } from '@sync/core';
import type { Connection } from '../connection.ts';
import type { Cell } from '../fields.ts';
import { fetchRows } from '../rows.ts';
import type { Form } from './options.ts';

/** One row of a query. It has no cell for a field that the form lacks. */
export type Row = (key: string) => Cell | undefined;

interface Selection {
  condition: string;
  keys: readonly string[];
  /** The key of a line's id, to get a row for each line. */
  lineKey?: string;
}

const NO_SUCH_FIELD = '9';
const PAGE_SIZE = 2000;

/** The keys that a refusal names as unknown. */
function unknownIn(error: unknown, keys: readonly string[]): string[] {
  if (!(error instanceof SyncError && error.vendorCode === NO_SUCH_FIELD)) return [];
  const words =
    JSON.stringify(error.reply ?? '')
      .toLowerCase()
      .match(/f\w+(\.\w+)*/g) ?? [];
  return keys.filter((key) => words.some((word) => word === key || key.startsWith(`${word}.`)));
}

export const isId = (id: unknown) => /^[1-9]\d*$/.test(String(id));

/**
 * Every row that meets a condition, paged by key up to an empty page, since a site may cap its pages silently. A key
 * that the form lacks is left out, so that one record's typo does not stop the look-up of all the others.
 */
export async function select(
  connection: Connection,
  { form, idKey }: Pick<Form, 'form' | 'idKey'>,
  selection: Selection,
  call: Call,
): Promise<Row[]> {
  const { condition, lineKey } = selection;
  const order = lineKey ? [idKey, lineKey] : [idKey];
  const byLowerCase = new Map([...order, ...selection.keys].map((key) => [key.toLowerCase(), key]));
  const names = [...byLowerCase.keys()];
  const found: Cell[][] = [];
  try {
    for (let after: string | undefined; ; ) {
      const query = { form, keys: [...byLowerCase.values()], conditions: [`(${condition})`, after] };
      const { rows } = await fetchRows(
        connection,
        { ...query, order: order.map((key) => `${key} ASC`).join(), limit: PAGE_SIZE },
        call,
      );
      const [id, lineId] = rows.at(-1) ?? [];
      if (id === undefined) break;
      const next =
        lineKey && isId(lineId)
          ? `(${idKey}>${id} or (${idKey}=${id} and ${lineKey}>${lineId}))`
          : `${idKey}>${id}`;
      if (next === after || !isId(id)) {
        throw new SyncError(
          'PAGING_STUCK',
          `${form} cannot be paged by ${idKey}. Check "form" and "masterKey".`,
        );
      }
      after = next;
      found.push(...rows);
    }
  } catch (error) {
    const unknown = unknownIn(error, names.slice(1));
    if (!unknown.length) throw error;
    const isKnown = (key: string) => !unknown.includes(key.toLowerCase());
    const rest = {
      condition,
      keys: selection.keys.filter(isKnown),
      lineKey: lineKey && isKnown(lineKey) ? lineKey : undefined,
    };
    return select(connection, { form, idKey }, rest, call);
  }
  const places = new Map(names.map((name, place) => [name, place]));
  return found.map((cells) => (key) => cells[places.get(key.toLowerCase()) ?? -1]);
}
