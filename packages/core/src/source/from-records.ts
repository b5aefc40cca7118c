import { z } from 'zod';
import { fieldTypesOption } from '../base/declarations.ts';
import type { FieldTypes } from '../base/field.ts';
import { functionOption, parseOptions, timeZoneOption } from '../base/options.ts';
import type { Key } from '../idempotency/key.ts';
import type { Source } from './source.ts';

type Records<T> = Iterable<T> | AsyncIterable<T>;

/** Options of {@link fromRecords}. */
export interface FromRecordsOptions<T> {
  key(record: T): Key;
  /** Names the source in messages. */
  id?: string;
  /** Types that values alone do not show, such as decimals held as text. */
  fields?: FieldTypes;
  /** The zone of its dates, in which its schedule runs too. */
  timeZone?: string;
}

const PAGE_SIZE = 500;

/**
 * A source over records that the host supplies. They are read whole on each run.
 *
 * @example
 * ```ts
 * import { fromRecords, readAll } from '@sync/core';
 *
 * const rows = [{ id: '1', name: 'Bolt', price: '0.50' }];
 * const items = fromRecords(() => rows, { key: (row) => row.id });
 * console.log(await readAll(items));
 * ```
 */
export function fromRecords<T>(
  load: (context: { signal: AbortSignal }) => Records<T> | Promise<Records<T>>,
  options: FromRecordsOptions<T>,
): Source<T> {
  const loader = z.custom((value) => typeof value === 'function', 'expected a function, as in () => records');
  parseOptions('fromRecords', loader, load);
  const schema = z.strictObject({
    key: functionOption(),
    id: z.string().min(1).default('records'),
    fields: fieldTypesOption.optional(),
    timeZone: timeZoneOption.optional(),
  });
  return {
    ...parseOptions('fromRecords', schema, options ?? {}),
    key: options.key,
    async *read({ signal }) {
      let records: T[] = [];
      let total = 0;
      for await (const record of await load({ signal })) {
        total++;
        if (records.push(record) < PAGE_SIZE) continue;
        yield { records };
        records = [];
      }
      yield { records, total };
    },
  };
}
