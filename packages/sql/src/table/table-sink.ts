import { type Change, type ChangeSink, type SinkContext, SyncError, type WriteResult } from '@sync/core';
import { Database, describeFailure } from '../database/database.ts';
import { applyRows, KeyClash, lookFor } from './apply.ts';
import { fieldOf } from './cell.ts';
import type { TableDialect } from './dialect.ts';
import type { Layout } from './layout.ts';
import type { TableSettings } from './options.ts';
import { prepareTable, tableId } from './prepare.ts';
import { type Row, toRow } from './row.ts';

/** A sink that keeps a table of the host's equal to the dataset. */
export function tableSink(dialect: TableDialect, settings: TableSettings): ChangeSink<object> {
  const database = new Database<unknown>(dialect.driver);
  const table = tableId(settings);

  async function write(changes: Change<object>[], { fields, signal }: SinkContext): Promise<WriteResult> {
    const records = changes.filter(({ op }) => op === 'upsert').map(({ record }) => record);
    // The table is the host's and may change at any time, so it is looked at for each batch.
    const layout = await database.transaction((db) => prepareTable(db, dialect, settings, fields, records));
    checkColumns(records, layout, settings);
    const rejected: { key: string; reason: string }[] = [];
    const rows: Row[] = [];
    for (const change of changes) {
      const row = toRow(change, layout, dialect);
      if (typeof row !== 'string') rows.push(row);
      // A key that the table cannot hold is not in it, so there is nothing to delete.
      else if (change.op === 'upsert') rejected.push({ key: change.key, reason: row });
    }

    const cannotHold = (row: Row) =>
      database.session((db) => lookFor(db, table, layout, row)).then(() => false, dialect.refuses);

    /** One transaction for all, and if the database refuses it, one for each half. */
    async function land(some: Row[]): Promise<void> {
      signal.throwIfAborted();
      try {
        await database.transaction((db) => applyRows(db, dialect, table, layout, some), {
          settings: dialect.settings,
        });
      } catch (error) {
        if (!(error instanceof KeyClash || dialect.refuses(error))) throw error;
        const [row] = some;
        if (row && some.length === 1) {
          if (row.op === 'delete' && (await cannotHold(row))) return;
          rejected.push({ key: row.key, reason: describeFailure(error, dialect.driver) });
          return;
        }
        await land(some.slice(0, some.length >> 1));
        await land(some.slice(some.length >> 1));
      }
    }
    // Deletes go first, since they free unique values that upserts may need.
    await land([...rows.filter(({ op }) => op === 'delete'), ...rows.filter(({ op }) => op === 'upsert')]);
    return { rejected };
  }

  function fail(error: unknown, signal?: AbortSignal): never {
    if (error instanceof SyncError || error === signal?.reason) throw error;
    const place = `the ${dialect.driver.name} table "${settings.table}"`;
    throw new SyncError(
      'SINK_FAILED',
      `Could not write to ${place}: ${describeFailure(error, dialect.driver)}. The next run tries again.`,
    );
  }

  return {
    id: `${dialect.address} ${JSON.stringify([settings.schema ?? [], settings.table].flat())}`,
    batchSize: settings.batchSize,
    write: (changes, context) => write(changes, context).catch((error) => fail(error, context.signal)),
    exists: () =>
      database
        .transaction((db) => dialect.describe(db, settings))
        .then(({ columns }) => columns.length > 0, fail),
    close: () => dialect.driver.close(),
  };
}

function checkColumns(records: readonly object[], { homeless }: Layout, { table }: TableSettings): void {
  const lost = homeless.filter((name) => records.some((record) => fieldOf(record, name) != null));
  if (lost.length === 0) return;
  throw new SyncError(
    'SINK_FAILED',
    `The table "${table}" has no column for the fields ${JSON.stringify(lost)}. Add them, set "create: true", or leave them out in "map".`,
  );
}
