import { type Db, type Sql, type TableDialect, tableId } from '@sync/sql';
import { sql } from 'kysely';
import { relationOf } from './describe-table.ts';
import { belongings } from './replace-view.ts';

/** A view that stands on a column. Its name is quoted for SQL. */
interface View {
  oid: string;
  name: string;
  /** The statement that makes it again. It has none if that would lose its rows, triggers, rules or defaults. */
  creation: string | null;
}

/** The views on a column, and on those views, each after those that it reads. */
async function viewsOn(db: Db, table: Sql, column: string): Promise<View[]> {
  const { rows } = await sql<View>`
    with recursive readers as (
      select ev_class as reader, refobjid, refobjsubid from pg_depend join pg_rewrite on pg_rewrite.oid = objid
      where classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass and ev_class <> refobjid
    ), views (id, path) as (
      select reader, array[reader] from readers join pg_attribute on (attrelid, attnum) = (refobjid, refobjsubid)
      where attrelid = ${table} and attname = ${column}
      union select reader, path || reader from readers join views on id = refobjid and reader <> all(path))
    select oid, oid::regclass as name,
      case when relkind = 'v' and not relhastriggers and (select count(*) from pg_rewrite where ev_class = id) = 1
        and not exists (select from pg_attrdef where adrelid = id)
      then format('create view %s.%I %s as %s', relnamespace::regnamespace, relname,
        'with (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(id)) end as creation
    from (select id, max(cardinality(path)) as depth from views group by id) deepest join pg_class on oid = id
    order by depth`.execute(db);
  return rows;
}

/** Drops a view, and gives the function that makes it again as it was. */
async function dropForNow(db: Db, { oid, name, creation }: View): Promise<() => Promise<unknown>> {
  const kept = await belongings(db, oid, name);
  await sql`drop view ${sql.raw(name)}`.execute(db);
  return async () => {
    await sql.raw(creation ?? '').execute(db);
    // Beside a view that is no more, all that is left to do is to revoke what default privileges gave the new one.
    const revokes = await belongings(db, oid, name);
    return sql.raw([...revokes, ...kept].join(';')).execute(db);
  };
}

/**
 * PostgreSQL changes no column that a view reads. So within the transaction the views are dropped and made again, with
 * their owners, options, comments and grants. If one cannot be, nothing changes.
 */
export const retype: TableDialect['retype'] = async (db, name, column, type) => {
  const views = await viewsOn(db, relationOf(db, name), column.name);
  const id = sql.id(column.name);
  try {
    const remakes: (() => Promise<unknown>)[] = [];
    if (views.every(({ creation }) => creation))
      for (const view of views.toReversed()) remakes.unshift(await dropForNow(db, view));
    await sql`alter table ${tableId(name)} alter column ${id} type ${sql.raw(type)}
      using cast(${id} as ${sql.raw(type)})`.execute(db);
    for (const remake of remakes) await remake();
  } catch (error) {
    if (views.length && error instanceof Error)
      error.message += `; the views on it are ${views.map((view) => view.name).join(', ')}`;
    throw error;
  }
};
