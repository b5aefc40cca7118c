import { type Field, SyncError } from '@sync/core';
import { sql } from 'kysely';
import pRetry from 'p-retry';
import { viewName } from '../../database/names.ts';
import type { Backend } from '../backend.ts';
import { type DatasetName, editRow, type Locked, type Transact } from '../dataset-row.ts';
import { entriesAlong } from '../entries.ts';
import { firstPosition, NOT_ENDED } from '../tables.ts';
import type { Exposure, IndexTable } from './exposure.ts';
import { addRows, createTable, indexStatements, indexTableFor } from './index-table.ts';
import { outgrownBy, typedAmong } from './typed-columns.ts';
import { MOST_FIELDS, viewQuery } from './view.ts';

const STEP_ENTRIES = 10_000;
const READERS_WAIT_MS = 1500;

const viewOf = ({ id }: Locked, { name, namespace }: DatasetName) => ({
  name: viewName(name, namespace),
  dataset: id,
});

function note(row: Locked, change: Partial<Exposure>): void {
  row.exposure = { ...row.exposure, ...change };
  editRow(row, { fields: JSON.stringify(row.exposure) });
}

const others = ({ exposure }: Locked, table: IndexTable) =>
  exposure.tables.filter(({ name }) => name !== table.name);
const noteTable = (row: Locked, table: IndexTable) => note(row, { tables: [...others(row, table), table] });

// MySQL commits before each change to a table or view, so a crash may come between any two steps here. Hence a table is
// marked ready only while it exists and is filled, and a view reads only a table that is ready.

/** Makes or replaces a dataset's view. Readers never wait for it: while one has the view open, it fails instead. */
export async function expose(
  backend: Backend,
  fenced: Transact,
  dataset: DatasetName,
  allFields: readonly Field[],
  indexes: readonly string[],
): Promise<void> {
  const { views } = backend.dialect;
  const fields = allFields.slice(0, MOST_FIELDS);
  const indexed = indexes.toSorted().flatMap((index) => fields.find(({ name }) => name === index) ?? []);
  const view = viewName(dataset.name, dataset.namespace);
  const { id, exposure } = await fenced(async (row) => row).catch((error) => {
    throw isStoreFailure(error) ? uncheckedError(view, error) : error;
  });
  const table = indexTableFor(
    backend.dialect,
    id,
    indexed.filter(({ type }) => type !== 'json'),
  );
  const betweenReaders = givingWay(backend, fenced, view);
  try {
    if (!exposure.tables.some(({ name, ready }) => name === table.name && ready))
      await build(backend, fenced, table);
    await betweenReaders(async (row) => {
      await views.replace(row.db, viewOf(row, dataset), viewQuery(row, table, fields));
      note(row, { view: true, typed: typedAmong(views, fields) });
    });
  } catch (error) {
    const outgrown = outgrownBy(views, exposure.typed ?? [], fields);
    throw outgrown.length > 0 && isStoreFailure(error) ? blockedError(view, outgrown, error) : error;
  }
  const stranded = await betweenReaders(async (row) => {
    const readers = (await views.dropKept?.(row.db, viewOf(row, dataset))) ?? [];
    if (readers.length === 0) for (const other of others(row, table)) await dropTable(row, other);
    return readers;
  });
  if (stranded.length > 0) throw strandedError(dataset, stranded);
}

const isStoreFailure = (error: unknown): error is SyncError =>
  error instanceof SyncError && error.code === 'STORE_FAILED';

const uncheckedError = (view: string, cause: Error) =>
  new SyncError(
    'VIEW_BLOCKED',
    `Whether ${view} can show the new values could not be checked. ${cause.message}`,
  );

const blockedError = (view: string, fields: string[], cause: Error) =>
  new SyncError(
    'VIEW_BLOCKED',
    `Nothing was published, because ${view} would show new values of ${fields.join(', ')} as null. ${cause.message}${cause instanceof ViewInUse ? '' : ' If a right is missing, run once with a role that may change tables and views.'}`,
  );

const strandedError = ({ name, namespace }: DatasetName, readers: string[]) =>
  new SyncError(
    'STORE_FAILED',
    `${readers.join(', ')} could not be moved to the new columns of ${viewName(name, namespace)}, and still read${readers.length > 1 ? '' : 's'} the old ones, where a value that does not fit is null. Drop and create ${readers.length > 1 ? 'them' : 'it'} again.`,
  );

/** Transactions that change a view. One that waited for a long reader would make all later readers wait behind it. */
function givingWay(backend: Backend, fenced: Transact, view: string): Transact {
  const { driver, views } = backend.dialect;
  const attempt: Transact = (work) =>
    fenced(async (row) => {
      if (views.impatience) await sql.raw(views.impatience()).execute(row.db);
      return work(row).catch((error) => {
        throw driver.diagnose(error) === 'lock-timeout' ? new ViewInUse(view) : error;
      });
    });
  return (work) =>
    pRetry(() => attempt(work), {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 20,
      factor: 1.2,
      maxRetryTime: READERS_WAIT_MS,
      shouldRetry: ({ error }) => error instanceof ViewInUse,
    });
}

class ViewInUse extends SyncError {
  constructor(view: string) {
    super(
      'STORE_FAILED',
      `A long transaction is reading ${view}, so its columns stay as they are until a later run.`,
    );
  }
}

/** Fills and indexes a new table in short transactions, beside any that the view reads now. */
async function build(backend: Backend, fenced: Transact, table: IndexTable): Promise<void> {
  await fenced(async (row) => {
    await row.db.schema.dropTable(table.name).ifExists().execute();
    await createTable(row, table);
  });
  await fenced(async (row) => noteTable(row, table));
  for (let from: bigint | undefined = 0n; from !== undefined; ) {
    const start: bigint = from;
    from = await fenced((row) => fill(row, table, start), { patient: true });
  }
  for (const statement of indexStatements(backend.dialect, table)) {
    await backend.change((db) => statement.execute(db));
  }
  const { analyze } = backend.dialect.views;
  if (analyze) await backend.change((db) => analyze(db, table.name));
  await fenced(async (row) => noteTable(row, { ...table, ready: true }));
}

/** Adds one step's records, and gives where the next step starts if there are more. */
async function fill(row: Locked, table: IndexTable, from: bigint): Promise<bigint | undefined> {
  const beyond = await row.db
    .selectFrom(entriesAlong(row.dialect, 'primary'))
    .select('position')
    .where('dataset', '=', row.id)
    .where('position', '>=', from)
    .orderBy('position')
    .limit(1)
    .offset(STEP_ENTRIES)
    .executeTakeFirst();
  const next = beyond && BigInt(beyond.position);
  addRows(row, table, from, next ?? firstPosition(NOT_ENDED));
  return next;
}

async function dropTable(row: Locked, table: IndexTable): Promise<void> {
  noteTable(row, { ...table, ready: false });
  await row.db.schema.dropTable(table.name).ifExists().execute();
  note(row, { tables: others(row, table) });
}

/** Removes a dataset's view. */
export async function dropView(row: Locked, dataset: DatasetName): Promise<void> {
  if (!row.exposure.view) return;
  const view = viewOf(row, dataset);
  const stranded = (await row.dialect.views.dropKept?.(row.db, view)) ?? [];
  if (stranded.length > 0) {
    throw new SyncError('STORE_FAILED', `Drop ${stranded.join(', ')} first: built on ${view.name}.`);
  }
  await row.db.schema.dropView(view.name).ifExists().execute();
}

/** Removes the tables of a dataset that has no view any more. */
export async function dropTables(row: Locked): Promise<void> {
  for (const table of row.exposure.tables) await dropTable(row, table);
}

export async function renameView(row: Locked, from: DatasetName, to: DatasetName): Promise<void> {
  if (row.exposure.view) await row.dialect.views.rename(row.db, viewOf(row, from).name, viewOf(row, to).name);
}
