import {
  type Capacity,
  type Db,
  keysOf,
  type ReferencePart,
  referencesOf,
  type Sql,
  type TableColumn,
  type TableDialect,
  type TableName,
  tableId,
} from '@sync/sql';
import { sql } from 'kysely';

/** The table that a name means on this connection, or NULL. */
export const relationOf = (db: Db, name: TableName): Sql =>
  sql`to_regclass(${tableId(name).compile(db).sql})`;

function capacityOf(type: string): Capacity {
  const [size, scale] = (type.match(/-?\d+/g) ?? []).map(Number);
  if (/^(smallint|integer|bigint)$/.test(type)) return { kind: 'integer' };
  if (/^numeric(\(.*\))?$/.test(type)) return { kind: 'decimal', scale };
  if (type === 'money') return { kind: 'decimal', scale: 2 };
  if (type === 'real' || type === 'double precision')
    return { kind: 'float', bits: type === 'real' ? 32 : 64 };
  if (type === 'boolean') return { kind: 'boolean' };
  if (/^jsonb?$/.test(type)) return { kind: 'json' };
  if (type === 'date') return { kind: 'time' };
  if (/^time.* zone$/.test(type)) {
    return {
      kind: 'time',
      fraction: size ?? 6,
      zoned: type.includes('with '),
      dateless: /^time\b/.test(type),
    };
  }
  return { kind: 'text', length: type.startsWith('character') ? size : undefined };
}

type ColumnRow = Pick<TableColumn, 'name' | 'type' | 'nullable' | 'filledBy'> & {
  cast: string;
  strict: boolean;
};

interface Description {
  columns: ColumnRow[] | null;
  indexed: { index: string; name: string | null; partial: boolean }[] | null;
  references: ReferencePart[] | null;
  hasTriggers: boolean;
  mark: string | null;
}

// The cast names no length: an explicit cast to varchar(n) cuts text short, where an insert refuses it.
const COLUMNS = sql`
  select attname as name, format_type(base, modifier) as type, format_type(base, -1) as cast,
    not attnotnull as nullable,
    case when attgenerated <> '' then 'formula' when attidentity = 'a' then 'fixed-counter'
      when attidentity = 'd' or pg_get_expr(adbin, adrelid) like 'nextval(%' then 'counter'
      when atthasdef or typdefault is not null then 'default' end as "filledBy",
    not exists (select from pg_index, pg_collation c where indrelid = attrelid and not collisdeterministic
      and (c.oid = attcollation or c.oid = any(indcollation))) as strict
  from pg_attribute join pg_type on pg_type.oid = atttypid
    left join pg_attrdef on adrelid = attrelid and adnum = attnum,
    lateral (
      with recursive types (base, modifier, depth) as (
        select atttypid, atttypmod, 0 union all
        select typbasetype, typtypmod, depth + 1 from types join pg_type on oid = base and typtype = 'd')
      select base, modifier from types order by depth desc limit 1) beneath_domains
  where attrelid = relation and attnum > 0 and not attisdropped order by attnum`;

// Only pg_depend knows the columns that an expression reads. "on conflict" cannot use a deferrable index.
const INDEXED = sql`
  select indexrelid::text as index, attname as name,
    indpred is not null or indexprs is not null or not indimmediate as partial
  from pg_index join pg_attribute on attrelid = indrelid and (attnum = any(indkey[0:indnkeyatts - 1])
    or indexprs is not null and attnum in (
      select refobjsubid from pg_depend where classid = 'pg_class'::regclass and objid = indexrelid and refobjid = indrelid))
  where indrelid = relation and indisunique and indisvalid
  order by indisprimary desc, indexrelid, array_position(indkey::smallint[], attnum)`;

// A table of the same name in another schema must not pass for this one.
const REFERENCES = sql`
  select c.oid::text as id, a.attname as name, b.attname as target,
    case when there.relnamespace = here.relnamespace then there.relname::text
      else there.relnamespace::regnamespace || '.' || there.relname end as table,
    case confdeltype when 'c' then 'CASCADE' end as "onDelete"
  from pg_constraint c join pg_class there on there.oid = conrelid join pg_class here on here.oid = confrelid,
    unnest(conkey, confkey) with ordinality pair (source, target, place), pg_attribute a, pg_attribute b
  where confrelid = relation and contype = 'f' and (a.attrelid, a.attnum) = (conrelid, source)
    and (b.attrelid, b.attnum) = (confrelid, pair.target) order by c.oid, place`;

const ONE_SPELLING = /^(text|character varying|smallint|integer|bigint)$/;

function columnOf({ strict, filledBy, ...column }: ColumnRow): TableColumn {
  const capacity = capacityOf(column.type);
  const isPlain = ONE_SPELLING.test(column.cast);
  const hasSpellings = !isPlain && ['text', 'time', 'boolean'].includes(capacity.kind);
  return {
    ...column,
    capacity,
    filledBy: filledBy ?? undefined,
    exact: strict && isPlain,
    respell: hasSpellings ? (value) => sql`cast(${value}::text as ${sql.raw(column.type)})` : undefined,
  };
}

export const describeTable: TableDialect['describe'] = async (db, name) => {
  const list = (query: Sql) => sql`(select json_agg(part) from (${query}) part)`;
  const { rows } = await sql<{ description: string }>`
    select json_build_object('columns', ${list(COLUMNS)}, 'indexed', ${list(INDEXED)},
      'references', ${list(REFERENCES)}, 'mark', obj_description(relation, 'pg_class'),
      'hasTriggers', exists (select from pg_trigger where tgrelid = relation and not tgisinternal)) as description
    from ${relationOf(db, name)} relation`.execute(db);
  const { columns, indexed, references, hasTriggers, mark }: Description = JSON.parse(
    rows[0]?.description ?? '{}',
  );
  return {
    columns: (columns ?? []).map(columnOf),
    ...keysOf(indexed ?? []),
    references: referencesOf(references ?? []),
    hasTriggers,
    mark: mark ?? undefined,
  };
};
