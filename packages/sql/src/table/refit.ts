import type { SinkContext } from '@sync/core';
import { retyping } from './alterations.ts';
import { markFor, markOn } from './mark.ts';
import { alter, type Destination, lookAtTables } from './prepare.ts';

/**
 * In a table that we created, makes numbers of a text column whose field has since been declared as one. No record
 * changes for that, so no write would. A column stays text if the database refuses, as for a view that needs text.
 */
export async function refitTables(destination: Destination, context: SinkContext): Promise<void> {
  const { dialect, settings } = destination;
  const layouts = settings.create ? await lookAtTables(destination, context.fields) : undefined;
  for (const [layout, hostsTypes] of [
    [layouts?.header, settings.types],
    [layouts?.lines, settings.lines?.types],
  ] as const) {
    if (!layout || markOn(layout.shape) !== markFor(context, layout.name)) continue;
    const keys = layout.shape.uniqueKeys.flat();
    for (const { field, column } of layout.targets) {
      if (field?.type !== 'integer' && field?.type !== 'decimal') continue;
      if (column.capacity.kind !== 'text' || hostsTypes?.has(field.name) || keys.includes(column.name))
        continue;
      const alteration = retyping(dialect, layout.name, column, dialect.types[field.type]);
      await alter(destination, layout.name, alteration, context.signal);
    }
  }
}
