import {
  type Call,
  type DocumentStatus,
  documentValues,
  formatWallTime,
  type StoredDocument,
  SyncError,
  type WantedDocument,
} from '@sync/core';
import type { Connection } from '../connection.ts';
import { quote } from '../filter.ts';
import {
  AMOUNTS,
  contentOf,
  entriesOf,
  inOneCase,
  isReference,
  isSameKey,
  type Values,
  valueAt,
} from './content.ts';
import type { Form } from './options.ts';
import { isId, type Row, select } from './select.ts';

/** The ids of a document's lines, by their table's key in lower case. */
export type LineIds = Record<string, unknown[]>;

/** A wanted document, whose record is the model as it is sent. */
type Wanted = WantedDocument<Values>;

/** A document's rows: any one for its header, and those of each table of lines. */
interface Found {
  header: Row;
  lines: Map<string, Row[]>;
}

const STATUSES: Record<string, DocumentStatus> = { Z: 'saved', A: 'saved', B: 'submitted', C: 'audited' };
const USE_ORG = 'FUseOrgId.FNumber';
/** How far the server's clock may be behind ours. */
const SKEW_MS = 10 * 60_000;

const keysOf = (rows: Values[]) => [
  ...new Set(rows.flatMap((row) => Object.keys(row).filter((key) => !Array.isArray(row[key])))),
];
const lineKeyOf = (entry: string) => `${entry}_FEntryID`;

/** Reads the documents that meet a condition, with the fields that `contents` have. A query takes one table of lines. */
async function read(connection: Connection, form: Form, condition: string, contents: Values[], call: Call) {
  const header = [form.numberKey, 'FDocumentStatus', form.offKey, ...keysOf(contents)];
  const tables = contents.flatMap(entriesOf);
  const entries = new Map(tables.map(([entry]) => [entry.toLowerCase(), entry]));
  const documents = new Map<string, Found>();
  for (const entry of entries.size ? entries.values() : ['']) {
    const keys = [
      ...header,
      ...keysOf(tables.flatMap(([name, lines]) => (isSameKey(name, entry) ? lines : []))),
    ];
    const lineKey = entry && lineKeyOf(entry);
    for (const row of await select(connection, form, { condition, keys, lineKey }, call)) {
      const id = String(row(form.idKey));
      const found = documents.get(id) ?? { header: row, lines: new Map<string, Row[]>() };
      const lines = found.lines.get(entry.toLowerCase()) ?? [];
      if (isId(row(lineKey))) lines.push(row);
      found.lines.set(entry.toLowerCase(), lines);
      documents.set(id, found);
    }
  }
  return documents;
}

/** The documents made since a create was lost. A form that has no `FModifyDate` can show none. */
async function madeSince(connection: Connection, form: Form, lostAt: Date, sent: Values, call: Call) {
  const since = quote(formatWallTime(lostAt.getTime() - SKEW_MS, connection.timeZone));
  return read(connection, form, `FModifyDate >= ${since}`, [sent], call).catch((error) => {
    if (error instanceof SyncError && /FModifyDate/i.test(JSON.stringify(error.reply ?? ''))) return [];
    throw error;
  });
}

/** A row under the keys that were sent. The server ignores a key that the form lacks, so a price or the like is then blank. */
function valuesIn(row: Row, keys: string[]): Values {
  const read = keys.filter((key) => row(key) !== undefined || AMOUNTS.test(key) || isReference(key));
  return Object.fromEntries(read.map((key) => [key, inOneCase(key, row(key) ?? null)]));
}

function storedOf(
  key: string,
  sent: Values,
  { header, lines }: Found,
  form: Form,
  timeZone: string,
): StoredDocument<LineIds> {
  const isOff = header(form.offKey) === 'B';
  const content = valuesIn(header, keysOf([sent]));
  const extra: LineIds = {};
  for (const [entry, sentLines] of entriesOf(sent)) {
    const rows = lines.get(entry.toLowerCase()) ?? [];
    content[entry] = rows.map((row) => valuesIn(row, keysOf(sentLines)));
    extra[entry.toLowerCase()] = rows.map((row) => row(lineKeyOf(entry)));
  }
  return {
    key,
    id: String(header(form.idKey)),
    number: String(header(form.numberKey)),
    status:
      isOff && form.kind === 'bill' ? 'voided' : (STATUSES[String(header('FDocumentStatus'))] ?? 'reopened'),
    disabled: isOff && form.kind === 'master',
    content: documentValues.toCompare(content, timeZone),
    extra,
  };
}

/** Looks documents up by number and by id, in one query for each table of lines. */
export async function find(
  connection: Connection,
  form: Form,
  wanted: Wanted[],
  call: Call,
): Promise<StoredDocument<LineIds>[]> {
  const { timeZone } = connection;
  const contents = wanted.map(({ record }) => contentOf(record, form));
  const ids = wanted.map(({ id }) => id).filter(isId);
  const conditions = [`${form.numberKey} in (${wanted.map(({ key }) => quote(key))})`];
  if (ids.length) conditions.push(`${form.idKey} in (${ids})`);
  const documents = await read(connection, form, conditions.join(' or '), contents, call);

  const stored: StoredDocument<LineIds>[] = [];
  for (const [index, { key, id, lostAt }] of wanted.entries()) {
    const sent = contents[index] ?? {};
    const org = form.kind === 'master' && valueAt(sent, USE_ORG);
    // The database ignores case. Each organisation that shares a master has a copy of it, under the same number.
    const isNamed = ({ header }: Found) =>
      isSameKey(String(header(form.numberKey)).trimEnd(), key.trimEnd()) &&
      (!org || inOneCase(USE_ORG, header(USE_ORG)) === org);
    const named = [...documents].filter(([its, found]) => its === id || isNamed(found));
    const matches = lostAt && !named.length ? await madeSince(connection, form, lostAt, sent, call) : named;
    for (const [, found] of matches) stored.push(storedOf(key, sent, found, form, timeZone));
  }
  return stored;
}
