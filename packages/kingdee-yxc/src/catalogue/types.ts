import type { Source } from '@sync/core';
import type { Added, Declared, YxcFields } from '../records/fields.ts';
import type { Checked } from '../records/row.ts';
import type { YxcSourceOptions } from '../sources/options.ts';

/** No fields. */
export type None = Record<never, never>;

type Flat<T> = { [Name in keyof T]: T[Name] } & {};

/** `Base` with the user's fields, which replace any of the same name. */
export type Extended<Base, Fields> = Flat<Omit<Base, keyof Fields> & Added<Fields>>;

type Listed<E> = (E extends { fields: infer Fields } ? Declared<Fields> : never) &
  (E extends { status: 'row' | 'filter' | 'two-lists' }
    ? { /** `false` if the record is disabled. */ is_active: boolean }
    : None) &
  Checked;

type Detailed<E, LineFields> = (E extends { detail: infer Fields } ? Declared<Fields> : None) &
  (E extends { lines: infer Fields } ? { material_entity: Extended<Declared<Fields>, LineFields>[] } : None);

type DetailOptions<E, Detail, LineFields> = (E extends { detail: unknown }
  ? {
      /** Merges each record with its detail, at one request a record. By default only bills and material groups do. */
      detail?: Detail;
    }
  : None) &
  (E extends { lines: unknown }
    ? { /** Types for more fields of the lines. */ lineFields?: LineFields }
    : None);

/** The method for entity `E`, whose records also have `Gained`. */
export type EntityMethod<E, Gained = None> = <
  const Fields extends YxcFields = None,
  Detail extends boolean = E extends { needsDetail: true } ? true : false,
  const LineFields extends YxcFields = None,
>(
  options?: YxcSourceOptions<Fields> & DetailOptions<E, Detail, LineFields>,
) => Source<
  Extended<Listed<E> & Gained & ([Detail] extends [true] ? Detailed<E, LineFields> : None), Fields>
>;
