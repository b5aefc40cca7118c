import { type Call, type Clock, SyncError } from '@sync/core';
import type { Row } from '../records/row.ts';
import { type LookUp, textOf, type Wanted } from './look-up.ts';

/** Where the master records are that `customer_id`, `customer_number` and the like name. */
const LISTS = new Map([
  ['customer', 'customer'],
  ['supplier', 'supplier'],
  ['material', 'material'],
  ['stock', 'store'],
  ['unit', 'measure_unit'],
  ['base_unit', 'measure_unit'],
  ['dept', 'department'],
  ['emp', 'emp'],
]);

const KEPT_MS = 10 * 60_000;

export const isReference = (field: string) => LISTS.has(field.replace(/_(id|number)$/, ''));

/** Turns the numbers of master records into their ids and back, asking for each at most once in ten minutes. */
export function createReferences({ detail }: LookUp, byNumber: readonly string[], clock: Clock) {
  const known = new Map<string, Promise<Row | undefined>>();
  let since = clock.now();

  async function master(name: string, wanted: Wanted, call: Call): Promise<Row | undefined> {
    if (clock.now() - since > KEPT_MS) known.clear();
    if (!known.size) since = clock.now();
    const path = `/jdy/v2/bd/${LISTS.get(name)}`;
    const key = JSON.stringify([path, wanted]);
    const asked = known.get(key) ?? detail(path, wanted, call);
    known.set(key, asked);
    // One that is missing may be added at any moment.
    if (!(await asked.catch(() => undefined))) known.delete(key);
    return asked;
  }

  async function required(name: string, wanted: Wanted, call: Call): Promise<Row> {
    const row = await master(name, wanted, call);
    if (row) return row;
    throw new SyncError(
      'INVALID_RECORD',
      `There is no ${name} "${Object.values(wanted)}" in YXC. Add it, or correct "map".`,
    );
  }

  const sentByNumber = (values: Row) => [...LISTS.keys()].filter((name) => values[`${name}_number`]);

  /** A header or a line, with ids where the path takes no numbers, and with its material's unit if it has none. */
  async function withIds(values: Row, call: Call): Promise<Row> {
    const sent = { ...values };
    for (const name of sentByNumber(values).filter((it) => !byNumber.includes(it))) {
      sent[`${name}_id`] ??= textOf(
        (await required(name, { number: textOf(values[`${name}_number`]) }, call)).id,
      );
      delete sent[`${name}_number`];
    }
    const { material_id: id, material_number: number } = values;
    if ((id || number) && !sent.unit_id && !sent.unit_number) {
      const material = await required(
        'material',
        number ? { number: textOf(number) } : { id: textOf(id) },
        call,
      );
      sent.unit_id = textOf(material.base_unit_id);
    }
    return sent;
  }

  /** A stored header or line, with the numbers that it was sent with: a sale's detail names its customer only by id. */
  async function withNumbers(stored: Row, sent: Row, call: Call): Promise<Row> {
    const read = { ...stored };
    for (const name of sentByNumber(sent)) {
      const id = textOf(stored[`${name}_id`]);
      if (id && id !== '0') read[`${name}_number`] ??= (await master(name, { id }, call))?.number;
    }
    return read;
  }

  return { withIds, withNumbers };
}

export type References = ReturnType<typeof createReferences>;
