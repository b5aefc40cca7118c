import { type Change, type ChangeSink, type SinkContext, SyncError, type WriteResult } from '@sync/core';
import { sql } from 'kysely';
import { Database, describeFailure } from '../database/database.ts';
import { compareTables } from './compare.ts';
import type { TableDialect } from './dialect.ts';
import { land } from './land.ts';
import { tableId } from './layout.ts';
import { Refusal } from './misfit.ts';
import type { TableSettings } from './options.ts';
import { type Destination, prepareTables, tableNames } from './prepare.ts';
import { refitTables } from './refit.ts';
import { orRefusal, type Row, toRow } from './row.ts';
import { withTables } from './transaction.ts';

// Rows that trade unique values can land only in one transaction, however far apart their keys are.
const MOST_ROWS_TOGETHER = 20_000;

async function write(
  destination: Destination,
  changes: Change<object>[],
  context: SinkContext,
): Promise<WriteResult> {
  const { dialect } = destination;
  // The tables are the host's and may change at any time, so they are looked at for each batch.
  const layouts = await prepareTables(destination, changes, context);
  const rejected: { key: string; reason: string }[] = [];
  const pending = new Set<Row>();
  for (const change of changes) {
    const row = orRefusal(() => toRow(change, layouts, dialect));
    if (!(row instanceof Refusal)) pending.add(row);
    // A key that the table cannot hold is not in it, so there is nothing to delete.
    else if (change.op === 'upsert') rejected.push({ key: change.key, reason: row.message });
  }
  await withTables(destination, layouts, context.signal, (transactions) =>
    land(transactions, [...pending], (row, refusal) => {
      pending.delete(row);
      if (refusal) rejected.push({ key: row.key, reason: describeFailure(refusal, dialect.driver) });
    }),
  );
  return { rejected };
}

/** A sink that keeps a table of the host's, and its line table, equal to the dataset. */
export function tableSink(dialect: TableDialect, settings: TableSettings): ChangeSink<object> {
  const database = new Database<unknown>(dialect.driver);
  const destination = { database, dialect, settings };
  const { schema, table, lines } = settings;
  if (lines?.table === table) {
    throw new SyncError('INVALID_OPTION', `"lines.table" must name another table than "${table}".`);
  }

  function fail(error: unknown, signal?: AbortSignal): never {
    if (error instanceof SyncError || error === signal?.reason) throw error;
    throw new SyncError(
      'SINK_FAILED',
      `Could not use the ${dialect.driver.name} table "${table}": ${describeFailure(error, dialect.driver)}. The next run tries again.`,
    );
  }

  return {
    id: `${dialect.address} ${JSON.stringify([schema ?? [], table].flat())}${lines ? ` ${JSON.stringify([lines.table])}` : ''}`,
    batchSize: settings.batchSize,
    retryBatchSize: Math.max(settings.batchSize, MOST_ROWS_TOGETHER),
    locate: () =>
      database
        .session((db) => dialect.locate(db, settings))
        .then((parts) => `${dialect.driver.name} ${JSON.stringify(parts)}`, fail),
    write: (changes, context) =>
      write(destination, changes, context).catch((error) => fail(error, context.signal)),
    refit: (context) => refitTables(destination, context).catch((error) => fail(error, context.signal)),
    async *compare(records, context) {
      try {
        yield* compareTables(destination, records, context);
      } catch (error) {
        fail(error, context.signal);
      }
    },
    exists: () =>
      database
        .session(async (db) => {
          for (const name of tableNames(settings))
            await sql`select 1 from ${tableId(name)} where 1 = 0`.execute(db);
          return true;
        })
        .catch((error) => (dialect.driver.diagnose(error) === 'missing-table' ? false : fail(error))),
    close: () => dialect.driver.close(),
  };
}
