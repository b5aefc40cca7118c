import { z } from 'zod';
import { fieldTypesOption } from '../base/declarations.ts';
import { functionOption, timeZoneOption } from '../base/options.ts';
import type { Source } from '../source/source.ts';

/** The options that a source shows as they are. */
export type Described =
  'id' | 'scope' | 'timeZone' | 'indexes' | 'fields' | 'uniqueIds' | 'key' | 'idOf' | 'complete';

export const describedShape = {
  id: z.string().min(1),
  key: functionOption(),
  scope: z.unknown().optional(),
  timeZone: timeZoneOption.optional(),
  indexes: z.array(z.string().min(1)).optional(),
  fields: fieldTypesOption.optional(),
  uniqueIds: z.boolean().optional(),
  idOf: functionOption().optional(),
  complete: functionOption().optional(),
};

/** All of a source but how it is read. */
export function describedBy<T>(settings: Pick<Source<T>, Described> & { cursor?: unknown }) {
  const { id, scope, timeZone, indexes, fields, uniqueIds, key, idOf, complete, cursor } = settings;
  return {
    id,
    scope,
    timeZone,
    indexes,
    fields,
    uniqueIds,
    key,
    idOf,
    complete,
    incremental: Boolean(cursor),
  };
}
