import {
  type Call,
  type DocumentStatus,
  documentValues,
  formatWallTime,
  readAll,
  type StoredDocument,
  SyncError,
  type WantedDocument,
} from '@sync/core';
import type { Connection } from '../connection.ts';
import type { Row } from '../fields.ts';
import { querySource } from '../query.ts';
import { resolveQuery } from '../query-options.ts';
import type { Apis } from './options.ts';

/** The names of quantities, prices, amounts and rates. */
export const AMOUNTS = /^(?!is).*(qty|price|amount|andtax|(tax|exchange|discount)rate)$/;

/** How far the server's clock may be behind ours. */
const SKEW_MS = 10 * 60_000;

/** Declared so that a line's material is read under whichever name the API gives it. */
const FIELDS = { billentry: { material_number: 'string' } };

const STATUSES: Record<string, DocumentStatus> = { A: 'saved', B: 'submitted', C: 'audited' };

/** A save ignores a field that its API does not declare, so these count as blank unless the query shows them. */
const matters = (field: string) => AMOUNTS.test(field) || /_(number|id)$/.test(field);

function list(connection: Connection, { paths }: Apis, filter: object, { signal, onRequest }: Call) {
  const source = querySource<Row>(
    connection,
    resolveQuery('documentSink', { path: paths.query, changedAt: false, fields: FIELDS, filter }),
  );
  return readAll({ ...source, read: (context) => source.read({ ...context, onRequest }) }, { signal });
}

/** The documents made since a create was lost. An API that refuses the filter can show none. */
async function madeSince(connection: Connection, apis: Apis, lostAt: Date, call: Call): Promise<Row[]> {
  const start_createtime = formatWallTime(lostAt.getTime() - SKEW_MS, connection.timeZone);
  return list(connection, apis, { start_createtime }, call).catch((error) => {
    if (error instanceof SyncError && /^(400|603)$/.test(error.vendorCode ?? '')) return [];
    throw error;
  });
}

function storedOf(
  { key, record }: WantedDocument<Row>,
  row: Row,
  apis: Apis,
  timeZone: string,
): StoredDocument<Row> {
  const { numberField, statusField } = apis;
  const { [numberField]: number, ...content } = documentValues.withBlanks(row, record, matters);
  return {
    key,
    id: String(row.id),
    number: String(number),
    status: row.cancelstatus === 'B' ? 'voided' : (STATUSES[String(row[statusField])] ?? 'reopened'),
    disabled: /^(0|false)$/.test(String(row.enable)),
    content: documentValues.toCompare(content, timeZone),
    extra: row,
  };
}

/**
 * Looks documents up by number, which is all that a query is known to take. `renumbered` has the numbers that the
 * server put in place of ours, by id. A stored document's `extra` is its row as it came.
 */
export async function find(
  connection: Connection,
  apis: Apis,
  wanted: WantedDocument<Row>[],
  renumbered: ReadonlyMap<string, string>,
  call: Call,
): Promise<StoredDocument<Row>[]> {
  const { paths, numberField, statusField } = apis;
  const numbers = wanted.flatMap(({ key, id = '' }) => [key, renumbered.get(id) ?? []].flat());
  const rows = await list(connection, apis, { [numberField]: numbers }, call);
  const lacking = [numberField, statusField].find((field) => rows.some((row) => !(field in row)));
  if (lacking)
    throw new SyncError(
      'INVALID_OPTION',
      `${paths.query} must return "${lacking}". Add it to the API's fields.`,
    );

  const stored: StoredDocument<Row>[] = [];
  for (const document of wanted) {
    const { key, id, lostAt } = document;
    const named = rows.filter(
      (row) => row.id === id || String(row[numberField]).toLowerCase() === key.toLowerCase(),
    );
    const matches = lostAt && !named.length ? await madeSince(connection, apis, lostAt, call) : named;
    stored.push(...matches.map((row) => storedOf(document, row, apis, connection.timeZone)));
  }
  return stored;
}
