import { SyncError } from '@sync/core';
import {
  type Capacity,
  codeOf,
  type Db,
  groupKeys,
  type Sql,
  type TableColumn,
  type TableDialect,
  tableId,
} from '@sync/sql';
import { sql } from 'kysely';

/** utf8mb4_bin ignores trailing spaces. MySQL and MariaDB each have their own name for one that does not. */
export const EXACT_COLLATIONS = ['utf8mb4_0900_bin', 'utf8mb4_nopad_bin'];

const choicesOf = (type: string) =>
  Array.from(type.matchAll(/'((?:[^']|'')*)'/g), ([, choice = '']) => choice.replace(/(['\\])\1/g, '$1'));

function capacityOf(type: string): Capacity {
  const [size, scale] = (type.match(/\d+/g) ?? []).map(Number);
  if (/^((tiny|small|medium|big)?int|bit|year)\b/.test(type)) return { kind: 'integer' };
  if (type.startsWith('decimal')) return { kind: 'decimal', scale };
  if (/^(float|double)/.test(type)) return { kind: 'float', bits: type.startsWith('float') ? 32 : 64, scale };
  if (type === 'json') return { kind: 'json' };
  if (type === 'date') return { kind: 'time' };
  if (/^(date)?time/.test(type)) {
    return { kind: 'time', fraction: size ?? 0, zoned: true, dateless: /^time\b/.test(type) };
  }
  if (type.startsWith('enum')) return { kind: 'text', choices: choicesOf(type) };
  // A char column gives no trailing space back, whatever its length.
  return {
    kind: 'text',
    length: type.startsWith('char') ? 0 : type.startsWith('varchar') ? size : undefined,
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

type ColumnRow = { Field: string; Type: string; Collation: string | null };
type IndexRow = { Key_name: string; Column_name: string; Non_unique: unknown; Sub_part: unknown };

/** What the server says of a table, with names as they are: the pool's character set may lack their letters. */
async function show(db: Db, table: Sql) {
  await sql`set @sync_results = @@character_set_results, character_set_results = null`.execute(db);
  try {
    return {
      definition: (await sql<{ 'Create Table'?: string }>`show create table ${table}`.execute(db)).rows[0]?.[
        'Create Table'
      ],
      columns: (await sql<ColumnRow>`show full columns from ${table}`.execute(db)).rows,
      indexed: (await sql<IndexRow>`show index from ${table}`.execute(db)).rows,
    };
  } catch (error) {
    if (codeOf(error) !== 'ER_NO_SUCH_TABLE') throw error;
    return { columns: [], indexed: [] };
  } finally {
    await sql`set character_set_results = @sync_results, @sync_results = null`.execute(db);
  }
}

export const describeTable: TableDialect['describe'] = async (db, name) => {
  const { definition = '', columns, indexed } = await show(db, tableId(name));
  const engine = /^\) ENGINE=(MyISAM|MRG_MyISAM|MEMORY|Aria)/im.exec(definition)?.[1];
  if (engine) {
    throw new SyncError(
      'SINK_FAILED',
      `The table "${name.table}" uses ${engine}, which cannot undo a refused write. Change its engine to InnoDB.`,
    );
  }
  const unique = indexed.filter(({ Non_unique }) => Number(Non_unique) === 0);
  const uniqueKeys = groupKeys(
    unique.map(({ Key_name, Column_name }) => ({ index: Key_name, name: Column_name })),
  );
  // An upsert falls on a row that it meets in any unique index, even one on the first characters of a column.
  const oneWayToMatch = uniqueKeys.length === 1 && unique.every(({ Sub_part }) => Sub_part === null);
  return {
    columns: columns.map(({ Field, Type, Collation }) => {
      // MariaDB still shows a display width.
      const type = Type.replace('bigint(20)', 'bigint');
      const capacity = capacityOf(type);
      const exact = oneWayToMatch && type.startsWith('varchar') && EXACT_COLLATIONS.includes(Collation ?? '');
      return { name: Field, type, capacity, exact, operand: operandOf(capacity, Collation) };
    }),
    uniqueKeys,
  };
};
