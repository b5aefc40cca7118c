import { z } from 'zod';
import { fieldTypesOption } from '../base/declarations.ts';
import { functionOption, timeZoneOption } from '../base/options.ts';
import type { Source } from '../source/source.ts';

/** The options that become properties of the source unchanged. */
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

/** The properties of a source that do not depend on how it pages. */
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
