import { type Call, type Key, parseOptions, SyncError } from '@sync/core';
import { z } from 'zod';
import type { Params } from '../gateway/signature.ts';
import { type Fields, fieldsOption, isBlank, listOf, type YxcFields } from '../records/fields.ts';
import type { Row } from '../records/row.ts';
import type { Entity } from './entity.ts';
import { listOptions, sourceOptions } from './options.ts';

/** One list with the user's choices: all that its source is built from. */
export interface Plan
  extends Omit<z.output<typeof sourceOptions>, 'search'>,
    Pick<Entity, 'isOpen' | 'labels'> {
  path: string;
  /** Whether `params` may leave records out, so that a record can exist and still not belong. */
  filtered: boolean;
  /** The fields of the key. */
  key: readonly string[];
  keyOf(row: Row): Key;
  indexes: readonly string[];
  status: Exclude<Entity['status'], 'untold'>;
  incremental: boolean;
  /** The catalogue's fields of a list row, and of the finished record. `fields` are the user's. */
  listed: Fields;
  declared: Fields;
  lineFields?: YxcFields;
  /** Where one record is asked for by id. */
  detailPath: string | undefined;
  /** Whether each record is merged with its detail. */
  merge: boolean;
  /** Gives the function that fills in what the records of one read lack. */
  filler?(call: Call): (rows: Row[]) => Promise<Row[]>;
}

// Parameters that change what rows hold or their order, and never which rows are listed.
const NOT_FILTERS = /^(show_units|order_by|include_batch_kf_period)$/;

function paramsOf(given: Params, search: string | undefined, fixed: Params = {}) {
  const chosen = Object.entries({ ...given, ...(search && { search }) }).filter(
    ([, value]) => value !== undefined,
  );
  const filtered = chosen.some(
    ([name, value]) => !NOT_FILTERS.test(name) && `${name}=${value}` !== 'enable=-1',
  );
  return { params: { ...fixed, ...Object.fromEntries(chosen) }, filtered };
}

function keyPlan({ key = ['id'], keyExtension }: Pick<Entity, 'key' | 'keyExtension'> = {}) {
  const longest = [...key, ...(keyExtension ?? [])];
  function keyOf(row: Row): Key {
    if (!keyExtension)
      return (key.length === 1 ? row[key[0] as string] : key.map((name) => row[name])) as Key;
    const parts = keyExtension.every((name) => isBlank(row[name])) ? key : longest;
    return parts.map((name) => (isBlank(row[name]) ? '' : row[name])) as Key;
  }
  return { key: longest, keyOf };
}

/** The plan for a list of the catalogue. `method` names it in errors. */
export function entityPlan(method: string, entity: Entity, options: unknown = {}): Plan {
  const schema = sourceOptions.extend({
    ...(entity.detail && { detail: z.boolean().default(Boolean(entity.needsDetail)) }),
    ...(entity.lines && { lineFields: fieldsOption }),
  });
  const { search, detail, lineFields, ...chosen }: z.output<typeof sourceOptions> & Record<string, unknown> =
    parseOptions(method, schema, options);
  const status = entity.status === 'untold' ? undefined : entity.status;
  if (status && chosen.params.enable !== undefined) {
    throw new SyncError(
      'INVALID_OPTION',
      `${method} lists enabled and disabled records alike. Leave "enable" out of "params", and filter on is_active in "map".`,
    );
  }
  const path = `/jdy/v2/${entity.path}`;
  const lines = entity.lines && {
    material_entity: listOf({ ...entity.lines, ...(lineFields as YxcFields) }),
  };
  return {
    ...chosen,
    ...paramsOf(chosen.params, search, {
      ...entity.params,
      ...((status === 'filter' || entity.status === 'untold') && { enable: -1 }),
    }),
    path,
    ...keyPlan(entity),
    indexes: ['number', 'bill_no', 'material_id', 'material_number'].filter((name) => name in entity.fields),
    status,
    isOpen: entity.isOpen,
    labels: entity.labels,
    incremental: !entity.alwaysFull,
    listed: entity.fields,
    declared: detail ? { ...entity.fields, ...entity.detail, ...lines } : entity.fields,
    lineFields: lineFields as YxcFields | undefined,
    detailPath: entity.detail && `${path}_detail`,
    merge: detail === true,
  };
}

/** The plan for any list. `known` is the catalogue, which says how a list must be asked to give all its rows. */
export function listPlan(options: unknown, known: readonly Entity[]): Plan {
  const { search, indexes, ...chosen } = parseOptions('list', listOptions, options);
  const entity = known.find(({ path }) => `/jdy/v2/${path}` === chosen.path);
  const hidesDisabled = entity?.status !== undefined && entity.status !== 'row';
  const { key, keyOf } = keyPlan(chosen.key ? { key: chosen.key } : entity);
  const id = key.includes('id') || chosen.detailPath ? ({ id: 'id' } as const) : undefined;
  return {
    ...chosen,
    ...paramsOf(chosen.params, search, { ...entity?.params, ...(hidesDisabled && { enable: -1 }) }),
    key,
    keyOf,
    isOpen: entity?.isOpen,
    incremental: chosen.incremental ?? !entity?.alwaysFull,
    indexes: indexes ?? [chosen.path.includes('/scm/') ? 'bill_no' : 'number'],
    status: undefined,
    listed: { ...id },
    declared: { ...id },
    detailPath: chosen.detailPath ?? (entity?.detail && `${chosen.path}_detail`),
    merge: chosen.detailPath !== undefined,
  };
}
