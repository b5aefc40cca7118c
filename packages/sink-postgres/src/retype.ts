import { type Db, type Sql, type TableDialect, tableId } from '@sync/sql';
import { sql } from 'kysely';
import { relationOf } from './describe-table.ts';

/** A view that stands on a column. */
interface View {
  name: string;
  /** The statements that make it again, separated by semicolons. It has none if they would lose something. */
  definition: string | null;
  grants: string | null;
}

const GRANTEE = sql`case grantee when 0 then 'public' else grantee::regrole::text end`;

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
    select id::regclass as name,
      case when relkind = 'v' and not relhastriggers and (select count(*) from pg_rewrite where ev_class = id) = 1
        and not exists (select from pg_attribute where attrelid = id and (attacl is not null or atthasdef))
      then concat_ws(';',
        format('create view %I.%I %s as %s alter view %s owner to %s', nspname, relname,
          'with (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(id), id::regclass, relowner::regrole),
        format('comment on view %s is %L', id::regclass, obj_description(id, 'pg_class')),
        (select string_agg(format('comment on column %s.%I is %L', id::regclass, attname, col_description(id, attnum)), ';')
          from pg_attribute where attrelid = id)) end as definition,
      (select string_agg(format('grant %s on %s to %s %s', privilege_type, id::regclass, ${GRANTEE},
        case when is_grantable then 'with grant option' end), ';')
        from aclexplode(relacl) where grantee <> relowner) as grants
    from (select id, max(cardinality(path)) as depth from views group by id) deepest
      join pg_class on pg_class.oid = id join pg_namespace on pg_namespace.oid = relnamespace
    order by depth`.execute(db);
  return rows;
}

async function remake(db: Db, { name, definition, grants }: View): Promise<void> {
  await sql.raw(definition ?? '').execute(db);
  // Default privileges may have given it readers that it did not have.
  const { rows } = await sql<{ grantee: string }>`select distinct ${GRANTEE} as grantee
    from pg_class, aclexplode(relacl) where oid = ${name}::regclass and grantee <> relowner`.execute(db);
  const revokes = rows.map(({ grantee }) => `revoke all on ${name} from ${grantee};`);
  await sql.raw(revokes.join('') + (grants ?? '')).execute(db);
}

/**
 * PostgreSQL changes no column that a view reads. So within the transaction the views are dropped and made again, with
 * their owners, options, comments and grants. If one cannot be, nothing changes.
 */
export const retype: TableDialect['retype'] = async (db, name, column, type) => {
  const views = await viewsOn(db, relationOf(db, name), column.name);
  const id = sql.id(column.name);
  try {
    if (views.every(({ definition }) => definition))
      for (const view of views.toReversed()) await sql`drop view ${sql.raw(view.name)}`.execute(db);
    await sql`alter table ${tableId(name)} alter column ${id} type ${sql.raw(type)}
      using cast(${id} as ${sql.raw(type)})`.execute(db);
    for (const view of views) await remake(db, view);
  } catch (error) {
    if (views.length && error instanceof Error)
      error.message += `; the views on it are ${views.map((view) => view.name).join(', ')}`;
    throw error;
  }
};
