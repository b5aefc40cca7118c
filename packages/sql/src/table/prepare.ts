import { type Change, type Field, type SinkContext, SyncError } from '@sync/core';
import pRetry from 'p-retry';
import { type Database, describeFailure } from '../database/database.ts';
import { KEY_COLUMN } from '../database/names.ts';
import { type Alteration, alterationsOf, type Blueprint } from './alterations.ts';
import { fieldOf } from './cell.ts';
import type { Db, TableDialect, TableName, TableShape } from './dialect.ts';
import { type Content, contentOf, unknownField } from './fields.ts';
import {
  checkParentKey,
  headerLayout,
  type Layouts,
  linesLayout,
  type PlacedTable,
  type Placement,
  POSITION_COLUMN,
  place,
} from './layout.ts';
import { markFor } from './mark.ts';
import type { TableSettings } from './options.ts';

/** What a table sink writes to. */
export interface Destination {
  database: Database<unknown>;
  dialect: TableDialect;
  settings: TableSettings;
}

const linesName = ({ schema }: TableSettings, { table }: TableName): TableName => ({ schema, table });

export const tableNames = (settings: TableSettings): TableName[] =>
  settings.lines ? [settings, linesName(settings, settings.lines)] : [settings];

/** The shape of each of the sink's tables, or `undefined` if one is missing. */
export const describeTables = ({ database, dialect, settings }: Destination) =>
  database.session(async (db) => {
    const shapes: TableShape[] = [];
    for (const name of tableNames(settings)) shapes.push(await dialect.describe(db, name));
    return shapes.every(({ columns }) => columns.length > 0) ? shapes : undefined;
  });

/** A dataset with no records may lack the fields of its table's key. The rows that are there still have one. */
function withKeyFields(fields: Field[], shape: TableShape, { dialect, settings }: Destination): Field[] {
  const placed = new Set([KEY_COLUMN, ...place(fields, shape, dialect).map(({ name }) => name)]);
  const hasKey = shape.uniqueKeys.some((key) => key.every((name) => placed.has(name)));
  const names = settings.key ?? (hasKey ? [] : (shape.uniqueKeys[0] ?? []));
  const missing = names.filter((name) => !placed.has(name) && !fields.some((field) => field.name === name));
  return [...fields, ...missing.map((name): Field => ({ name, type: 'string' }))];
}

/** The tables as they are, for reading. Gives `undefined` if one is missing. */
export async function lookAtTables(
  destination: Destination,
  fields: readonly Field[],
): Promise<Layouts | undefined> {
  const { dialect, settings } = destination;
  const [shape, linesShape] = (await describeTables(destination)) ?? [];
  if (!shape) return undefined;
  const content = contentOf([], fields, settings);
  const placed = (name: TableName, shape: TableShape, fields: readonly Field[]): PlacedTable => ({
    name,
    shape,
    placements: place(fields, shape, dialect),
    obstacles: new Map(),
  });
  const header = headerLayout(
    placed(settings, shape, withKeyFields(content.header.fields, shape, destination)),
    settings,
  );
  if (!settings.lines || !linesShape) return { header };
  const lines = placed(linesName(settings, settings.lines), linesShape, content.lines.fields);
  return { header, lines: linesLayout(lines, header, settings.lines) };
}

/** The tables as they are, for writing these changes. With `create`, they are first made to fit. */
export async function prepareTables(
  destination: Destination,
  changes: readonly Change<object>[],
  context: SinkContext,
): Promise<Layouts> {
  const { dialect, settings } = destination;
  const { create, lines } = settings;
  const content = contentOf(changes, context.fields, settings);
  const keyType = async (db: Db, count: number) =>
    (await dialect.keyType?.(db, count, lines !== undefined)) ?? dialect.types.string;
  const prepare = (
    name: TableName,
    content: Content,
    types: Blueprint['types'],
    primaryKey: Blueprint['primaryKey'],
  ) =>
    prepareTable(
      destination,
      { ...content, name, create, types, primaryKey, mark: markFor(context, name) },
      context.signal,
    );

  async function headerKey(db: Db, placements: readonly Placement[]) {
    const type = await keyType(db, settings.key?.length ?? 1);
    if (!settings.key) return new Map([[KEY_COLUMN, type]]);
    return new Map(
      settings.key.map((name) => {
        const placement = placements.find(({ field }) => field.name === name);
        if (!placement) throw unknownField('key', name, content.header.fields);
        return [placement.name, settings.types.get(name) ?? type];
      }),
    );
  }
  const header = headerLayout(await prepare(settings, content.header, settings.types, headerKey), settings);
  if (!lines) return { header };

  const table = await prepare(linesName(settings, lines), content.lines, lines.types, async (db) => {
    checkParentKey(lines.parentKey.length, header.key.length);
    const text = await keyType(db, header.key.length);
    const parent = header.key.map(({ column }, index): [string, string] => [
      lines.parentKey[index] ?? '',
      column.capacity.kind === 'text' ? text : column.type,
    ]);
    return new Map([...parent, [POSITION_COLUMN, 'integer']]);
  });
  return { header, lines: linesLayout(table, header, lines) };
}

/** Another process may be making the same change, so a failure counts only if the change is still needed after it. */
async function prepareTable(
  destination: Destination,
  blueprint: Blueprint,
  signal: AbortSignal,
): Promise<PlacedTable> {
  const { database, dialect } = destination;
  const { name, fields, records } = blueprint;
  const failures = new Map<string, unknown>();
  for (;;) {
    const { shape, needed } = await database.session(async (db) => {
      const shape = await dialect.describe(db, name);
      return { shape, needed: await alterationsOf(db, dialect, blueprint, shape) };
    });
    const untried = needed.filter(({ id }) => !failures.has(id));
    for (const alteration of untried)
      failures.set(alteration.id, await alter(destination, name, alteration, signal));
    if (untried.length > 0) continue;

    const obstacles = new Map<string, string>();
    for (const { id, retypes, explain } of needed) {
      const failure = failures.get(id);
      if (failure && !retypes) throw explain?.(failure) ?? failure;
      if (failure && retypes) obstacles.set(retypes, describeFailure(failure, dialect.driver));
    }
    if (shape.columns.length === 0) {
      throw new SyncError(
        'SINK_FAILED',
        `${dialect.driver.name} has no table "${name.table}" that this user may see. Create it, or set "create: true".`,
      );
    }
    const table = { name, shape, placements: place(fields, shape, dialect), obstacles };
    checkColumns(table, records);
    return table;
  }
}

/** Gives the failure, if any. It never queues for the table's lock, since every reader would queue behind it. */
export async function alter(
  { database, dialect }: Destination,
  name: TableName,
  { run }: Alteration,
  signal: AbortSignal,
) {
  const isLocked = (error: unknown) => dialect.driver.diagnose(error) === 'lock-timeout';
  try {
    await pRetry(() => database.transaction(run, { settings: dialect.impatience, patient: true }), {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 100,
      maxTimeout: 2000,
      maxRetryTime: database.stall(),
      shouldRetry: ({ error }) => isLocked(error),
      signal,
    });
    return undefined;
  } catch (error) {
    signal.throwIfAborted();
    if (!isLocked(error)) return error;
    throw new SyncError(
      'SINK_FAILED',
      `The table "${name.table}" has to be altered, but a long transaction is using it. End that; the next run tries again.`,
    );
  }
}

function checkColumns({ name, placements }: PlacedTable, records: readonly object[]): void {
  const lost = placements
    .filter(({ column, field }) => !column && records.some((record) => fieldOf(record, field.name) != null))
    .map(({ field }) => field.name);
  if (lost.length === 0) return;
  throw new SyncError(
    'SINK_FAILED',
    `The table "${name.table}" has no column for the fields ${JSON.stringify(lost)}. Add them, set "create: true", or leave them out in "map".`,
  );
}
