import { SyncError } from '@sync/core';
import {
  type Capacity,
  codeOf,
  type Db,
  keysOf,
  offsetText,
  type ReferencePart,
  referencesOf,
  type Sql,
  type TableColumn,
  type TableDialect,
  type TableName,
  tableId,
} from '@sync/sql';
import { sql } from 'kysely';

/** utf8mb4_bin ignores trailing spaces. MySQL and MariaDB each have their own name for one that does not. */
export const EXACT_COLLATIONS = ['utf8mb4_0900_bin', 'utf8mb4_nopad_bin'];

const choicesOf = (type: string) =>
  Array.from(type.matchAll(/'((?:[^']|'')*)'/g), ([, choice = '']) => choice.replace(/(['\\])\1/g, '$1'));

function capacityOf(type: string, offsetSeconds: number): Capacity {
  const [size, scale] = (type.match(/\d+/g) ?? []).map(Number);
  if (/^((tiny|small|medium|big)?int|bit|year)\b/.test(type)) return { kind: 'integer' };
  if (type.startsWith('decimal')) return { kind: 'decimal', scale };
  if (/^(float|double)/.test(type)) return { kind: 'float', bits: type.startsWith('float') ? 32 : 64, scale };
  if (type === 'json') return { kind: 'json' };
  if (type === 'date') return { kind: 'time' };
  if (type.startsWith('timestamp')) return { kind: 'time', fraction: size ?? 0, zoned: true, offsetSeconds };
  if (/^(date)?time/.test(type))
    return { kind: 'time', fraction: size ?? 0, dateless: type.startsWith('time') };
  if (type.startsWith('enum')) return { kind: 'text', choices: choicesOf(type) };
  return {
    kind: 'text',
    length: /^(var)?char/.test(type) ? size : undefined,
    dropsEndSpaces: type.startsWith('char'),
  };
}

/** Compared as they come, text would clash with the column's collation, and digits would be taken as a double. */
function operandOf(capacity: Capacity, collation: string | null): TableColumn['operand'] {
  if (capacity.kind === 'decimal')
    return (value) => sql`cast(${value} as decimal(65, ${sql.lit(capacity.scale ?? 0)}))`;
  if (!collation) return undefined;
  const conversion = sql`using ${sql.id(collation.split('_')[0] ?? '')}) collate ${sql.id(collation)}`;
  return (value) => sql`convert(${value} ${conversion}`;
}

function respellOf(capacity: Capacity): TableColumn['respell'] {
  if (capacity.kind !== 'time') return undefined;
  const { fraction, dateless } = capacity;
  const type = fraction === undefined ? 'date' : `${dateless ? 'time' : 'datetime'}(${fraction})`;
  return (value) => sql`cast(${value} as ${sql.raw(type)})`;
}

type ColumnRow = {
  Field: string;
  Type: string;
  Collation: string | null;
  Null: string;
  Default: unknown;
  Extra: string;
};
type IndexRow = { Key_name: string; Column_name: string | null; Non_unique: unknown; Sub_part: unknown };

function fillerOf({ Extra, Default }: ColumnRow): TableColumn['filledBy'] {
  if (/(VIRTUAL|STORED) GENERATED/.test(Extra)) return 'formula';
  if (Extra.includes('auto_increment')) return 'counter';
  return Default === null ? undefined : 'default';
}

/** Runs queries with names given back as they are: the pool's character set may lack their letters. */
export async function withExactNames<T>(db: Db, queries: () => Promise<T>): Promise<T> {
  await sql`set @sync_results = @@character_set_results, character_set_results = null`.execute(db);
  try {
    return await queries();
  } finally {
    await sql`set character_set_results = @sync_results, @sync_results = null`.execute(db);
  }
}

export async function definitionOf(db: Db, table: Sql): Promise<string> {
  const { rows } = await sql<{ 'Create Table'?: string }>`show create table ${table}`.execute(db);
  return rows[0]?.['Create Table'] ?? '';
}

/** What the server says of a table. */
async function show(db: Db, name: TableName) {
  const table = tableId(name);
  const definition = await definitionOf(db, table);
  const { rows: columns } = await sql<ColumnRow>`show full columns from ${table}`.execute(db);
  const { rows: indexed } = await sql<IndexRow>`show index from ${table}`.execute(db);
  const { rows: facts } = await sql<{ triggers: unknown; seconds: unknown }>`
    select timestampdiff(second, utc_timestamp(), now()) as seconds, (select count(*) from information_schema.triggers
      where event_object_schema = database() and event_object_table = ${name.table}) as triggers`.execute(db);
  const unique = indexed.filter(({ Non_unique }) => Number(Non_unique) === 0);
  // This reads every table's definition, and matters only with a second unique index or a foreign key.
  const isTied =
    new Set(unique.map(({ Key_name }) => Key_name)).size > 1 || definition.includes(' FOREIGN KEY ');
  const references = isTied ? await referencesTo(db, name, definition) : [];
  return { definition, columns, unique, references, ...facts[0] };
}

/** Only the table's own foreign keys are said to cascade: no other matters. */
async function referencesTo(db: Db, { table }: TableName, definition: string): Promise<ReferencePart[]> {
  const { rows } = await sql<Omit<ReferencePart, 'onDelete'>>`
    select constraint_name as id, table_name as \`table\`, column_name as name, referenced_column_name as target
    from information_schema.key_column_usage where table_schema = database() and referenced_table_schema = database()
      and referenced_table_name = ${table} order by ordinal_position`.execute(db);
  const cascades = (id: string) =>
    definition
      .split('\n')
      .some((line) => line.includes(`CONSTRAINT \`${id}\` `) && line.includes(' ON DELETE CASCADE'));
  return rows.map((row) => ({ ...row, onDelete: cascades(row.id) ? 'CASCADE' : '' }));
}

// MariaDB takes no offset past +13:00.
const HIGHEST_OFFSET_SECONDS = 13 * 3600;

export const describeTable: TableDialect['describe'] = async (db, name) => {
  const shown = await withExactNames(db, () => show(db, name)).catch((error) => {
    if (codeOf(error) !== 'ER_NO_SUCH_TABLE') throw error;
  });
  if (!shown) return { columns: [], ...keysOf([]), references: [], hasTriggers: false };
  const { definition, columns, unique, references, triggers, seconds } = shown;
  const engine = /^\) ENGINE=(MyISAM|MRG_MyISAM|MEMORY|Aria)/im.exec(definition)?.[1];
  if (engine) {
    throw new SyncError(
      'SINK_FAILED',
      `The table "${name.table}" uses ${engine}, which cannot undo a refused write. Change its engine to InnoDB.`,
    );
  }
  const keys = keysOf(
    unique.map(({ Key_name, Column_name }) => ({ index: Key_name, name: Column_name, partial: false })),
  );
  // An upsert falls on a row that it meets in any unique index, even one on the first characters of a column.
  const upsertsStray =
    keys.uniqueKeys.length + keys.partialKeys.length > 1 || unique.some(({ Sub_part }) => Sub_part !== null);
  // MySQL reads a `timestamp` in the session's zone, where daylight saving can repeat or skip an hour. So the session
  // is fixed at its current offset, which has no such hours, and still gives the table's own defaults the right time.
  const offsetSeconds = Math.min(Number(seconds), HIGHEST_OFFSET_SECONDS);
  return {
    columns: columns.map((row) => {
      // MariaDB still shows a display width.
      const type = row.Type.replace('bigint(20)', 'bigint');
      const capacity = capacityOf(type, offsetSeconds);
      return {
        name: row.Field,
        type,
        capacity,
        nullable: row.Null === 'YES',
        filledBy: fillerOf(row),
        exact: !upsertsStray && type.startsWith('varchar') && EXACT_COLLATIONS.includes(row.Collation ?? ''),
        operand: operandOf(capacity, row.Collation),
        respell: respellOf(capacity),
      };
    }),
    ...keys,
    upsertsStray,
    references: referencesOf(references),
    hasTriggers: Number(triggers) > 0,
    mark: /^\) .*COMMENT='([^']*)'(?!')/m.exec(definition)?.[1],
    borrow: columns.some(({ Type }) => Type.startsWith('timestamp'))
      ? {
          enter: sql`set @sync_zone = @@session.time_zone, time_zone = ${sql.lit(offsetText(offsetSeconds))}`,
          leave: sql`set time_zone = @sync_zone, @sync_zone = null`,
        }
      : undefined,
  };
};
