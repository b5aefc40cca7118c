import type { Field, StrategyStatus, Sync } from '@sync/core';

export type Fields = Record<string, unknown>;

// What the vendors, and people's own sheets, call the two things by which a record is known.
const CODE = /^(f?(number|bill_?no)|sku_?id|code|no|.{0,4}(编码|编号|单号))$/i;
const NAME = /^(f?name|title|(商品|物料)?名称)$/i;

export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** A record's code and name, as far as it has them. With no field that looks like a code, an indexed one serves. */
export function codeAndName(record: unknown, indexes: readonly string[]) {
  const filled = Object.entries(isRecord(record) ? record : {}).filter(
    ([, value]) => typeof value === 'number' || (typeof value === 'string' && value.trim()),
  );
  const first = (test: (field: string) => boolean) => filled.find(([field]) => test(field))?.[1]?.toString();
  return {
    code:
      first((field) => CODE.test(field)) ?? first((field) => indexes.includes(field) && !NAME.test(field)),
    name: first((field) => NAME.test(field)),
  };
}

/** What is known of the fields of a strategy's records, before and after `map`. */
export async function fieldsOf(sync: Sync, { name, version }: StrategyStatus): Promise<Field[]> {
  const published = version ? await sync.dataset(name).fields() : [];
  return [...published.filter(({ label, fields }) => label ?? fields), ...sync.sourceFields(name)];
}
