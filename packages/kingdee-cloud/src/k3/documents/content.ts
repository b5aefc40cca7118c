import { documentValues } from '@sync/core';
import { fieldKey } from '../fields.ts';
import type { Form } from './options.ts';

/** A model, or one of its lines. */
export type Values = Record<string, unknown>;

/** The keys of quantities, prices, amounts and rates. */
export const AMOUNTS = /^(?!FIs).*(qty|price|amount|(tax|exchange|discount)rate)$/i;

export const isSameKey = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** The server reads keys in any letter case. */
export const valueAt = (values: unknown, key: string): unknown =>
  Object.entries(values ?? {}).find(([name]) => isSameKey(name, key))?.[1];

export const isReference = (key: string) => /\.F\w*Number$/i.test(key);

const isObject = (value: unknown): value is Values => typeof value === 'object' && value !== null;

/** A header's or a line's values, under the keys by which a query selects them. Sub-heads count as the header. */
function columnsOf(values: Values): [key: string, value: unknown][] {
  return Object.entries(values).flatMap(([key, value]): [string, unknown][] => {
    if (!fieldKey.safeParse(key).success || Array.isArray(value)) return [];
    if (!isObject(value)) return /ID$/i.test(key) && String(value) === '0' ? [] : [[key, value]];
    const code = Object.keys(value).find((name) => isReference(`.${name}`));
    if (code) return value[code] === '' ? [] : [[`${key}.${code}`, value[code]]];
    // A bin, or a reference by something other than a code, has no documented key to be selected by.
    return /ID$/i.test(key) ? [] : columnsOf(value);
  });
}

export const entriesOf = (model: Values) =>
  Object.entries(model).filter(
    (pair): pair is [string, Values[]] => Array.isArray(pair[1]) && /^\w+$/.test(pair[0]),
  );

/** Codes are found whatever their case, and come back in the master's own. */
export const inOneCase = (key: string, value: unknown) =>
  isReference(key) && value !== null ? String(value).toUpperCase() : value;

const rowOf = (values: Values): Values =>
  Object.fromEntries(columnsOf(values).map(([key, value]) => [key, inOneCase(key, value)]));

/** What can be read back of a model: its header by query keys, such as `FCustomerID.FNumber`, and its lines likewise. */
export function contentOf(model: Values, { numberKey }: Form): Values {
  const header = Object.entries(rowOf(model)).filter(([key]) => !isSameKey(key, numberKey));
  return Object.fromEntries([
    ...header,
    ...entriesOf(model).map(([entry, lines]) => [entry, lines.map(rowOf)]),
  ]);
}

/** Why a record must not be sent, if there is a reason. */
export function objectionTo(
  record: object,
  key: string,
  { idKey, numberKey, kind }: Form,
): string | undefined {
  const number = valueAt(record, numberKey);
  if (kind === 'bill' && number === undefined && valueAt(record, 'FNumber')) {
    return 'It has an FNumber and no FBillNo. For master records of this form, give "masterKey".';
  }
  const lines = entriesOf(record as Values).flatMap(([, entry]) => entry);
  if (lines.some((line) => !isObject(line) || Number(valueAt(line, 'FEntryID')))) {
    return 'Each line must be an object with no FEntryID. Correct it in "map".';
  }
  return documentValues.misnamed(key, [numberKey, number], [idKey, valueAt(record, idKey)]);
}
