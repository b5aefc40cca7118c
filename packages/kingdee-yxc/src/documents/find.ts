import { type Call, documentValues, type StoredDocument, type WantedDocument } from '@sync/core';
import type { Gateway } from '../gateway/gateway.ts';
import { decrypted, type Row } from '../records/row.ts';
import { type LookUp, numberOf, textOf } from './look-up.ts';
import type { Kind } from './options.ts';
import { isReference, type References } from './references.ts';

/** How far the server's clock may differ from ours. */
const SKEW_MS = 10 * 60_000;
const DAY_MS = 24 * 60 * 60_000;

const matters = (field: string) =>
  isReference(field) || /^(qty|price|tax_price|cess|unit_cost|cost)$/.test(field);

/** A record without its lists other than a bill's lines: the book adds rows of its own to those. */
export const comparedPart = (values: Row): Row =>
  Object.fromEntries(
    Object.entries(values).filter(([field, value]) => field === 'material_entity' || !Array.isArray(value)),
  );

export const linesOf = ({ material_entity }: Row): Row[] =>
  Array.isArray(material_entity) ? material_entity : [];

export const isDisabled = (row: Row) => textOf(row.enable) === '0';

/** Looks documents up. A stored one's `extra` is the ids of its lines. */
export function createFinder(gateway: Gateway, kind: Kind, lookUp: LookUp, references: References) {
  const { path, numberField } = kind;
  /** Numbers that the last look-up showed to be free, and whether a document may since have been made under each. */
  const free = new Map<string, boolean>();

  async function detailsOf({ key, id, lostAt, record }: WantedDocument<Row>, call: Call): Promise<Row[]> {
    const details = new Map<string, Row | undefined>();
    const isNew = free.get(key);
    // The list shows twins, but has no lines. If the number was free a moment ago, the detail is enough.
    const ids = kind.listsByNumber && !isNew ? await lookUp.idsOf(path, key, call) : [];
    if (!kind.listsByNumber || isNew) {
      const row = await lookUp.detail(path, { number: key }, call);
      if (row) details.set(textOf(row.id), row);
    }
    if (lostAt && kind.kind === 'bill' && !ids.length && !details.size) {
      const window = {
        create_start_time: lostAt.getTime() - SKEW_MS,
        create_end_time: gateway.clock.now() + DAY_MS,
      };
      // Each costs a detail call, and a list that ignores the window gives the whole book.
      const mayBeOurs = ({ bill_date }: Row) =>
        !bill_date || textOf(bill_date).startsWith(textOf(record.bill_date));
      ids.push(...(await lookUp.readList(path, window, call)).filter(mayBeOurs).map((row) => textOf(row.id)));
    }
    for (const other of id ? [id, ...ids] : ids) {
      if (!details.has(other)) details.set(other, await lookUp.detail(path, { id: other }, call));
    }
    const found = [...details.values()].filter((row) => row !== undefined);
    if (found.length) free.delete(key);
    else free.set(key, false);
    return found;
  }

  async function storedOf(
    { key, record }: WantedDocument<Row>,
    row: Row,
    call: Call,
  ): Promise<StoredDocument<string[]>> {
    const plain = await references.withNumbers(decrypted(row, gateway.decryptor()) as Row, record, call);
    const lines = linesOf(plain).map((line, i) =>
      references.withNumbers(line, linesOf(record)[i] ?? {}, call),
    );
    plain.material_entity = await Promise.all(lines);
    const { [numberField]: _number, ...content } = documentValues.withBlanks(
      plain,
      comparedPart(record),
      matters,
    );
    return {
      key,
      id: textOf(row.id),
      number: numberOf(row),
      status: row.bill_status === 'C' ? 'audited' : 'saved',
      disabled: kind.kind === 'master' && isDisabled(row),
      content: documentValues.toCompare(content, gateway.timeZone),
      extra: linesOf(row).map(({ id }) => textOf(id)),
    };
  }

  return {
    /** Says whether a document may have been made under this number since its last look-up. */
    expect(key: string, created: boolean): void {
      if (free.has(key)) free.set(key, created);
    },
    async find(wanted: WantedDocument<Row>, call: Call): Promise<StoredDocument<string[]>[]> {
      return Promise.all((await detailsOf(wanted, call)).map((row) => storedOf(wanted, row, call)));
    },
  };
}
