import { codeOf, type Db, type StoreSession, type View, type ViewDialect } from '@sync/sql';
import { type RawBuilder, sql } from 'kysely';

// PostgreSQL can add columns to a view, but not change, move or remove one. For that, the view is renamed and kept, a
// new one takes its name and grants, and each view on top is moved over in the same way. What cannot be moved, such
// as a sum of what is now text, or a view of another role's, goes on reading the one that is kept. A kept
// view's comment is the name of its successor.

const COLUMNS_DIFFER = /^42P16$/;
const HAS_DEPENDENTS = /^2BP01$/;
// The query or the role's rights are at fault, not the connection or a lock.
const CANNOT_MOVE = /^(42|22|0A)/;

const keptPrefix = ({ dataset }: View) => `sync_kept_${dataset}_`;
const run = (db: StoreSession, statement: string) => sql.raw(statement).execute(db);

/** Does the work, or undoes all of it and says so if it fails with one of these codes. */
async function attempt(db: StoreSession, codes: RegExp, work: () => Promise<unknown>): Promise<boolean> {
  await run(db, 'savepoint attempt');
  const done = await work().then(
    () => true,
    (error) => (codes.test(codeOf(error)) ? false : Promise.reject(error)),
  );
  await run(db, `${done ? '' : 'rollback to savepoint attempt; '}release savepoint attempt`);
  return done;
}

/** The statements that give the view `name` the grants, comments and owner that the view `oid` has. */
export async function belongings(db: StoreSession | Db, oid: string, name: string): Promise<string[]> {
  const { rows } = await sql<{ statement: string }>`
    with old as (select * from pg_class where oid = ${oid}),
      new as (select * from pg_class where oid = ${name}::regclass),
      columns as (select * from pg_attribute a where attrelid = ${oid}
        and exists (select from pg_attribute b, new where b.attrelid = new.oid and b.attname = a.attname)),
      grants as (select '' as part, (aclexplode(relacl)).* from old
        union all select format('(%I)', attname), (aclexplode(attacl)).* from columns)
    select statement from (
      select 1 as step, format('revoke all on %s from %s', new.oid::regclass,
        case grantee when 0 then 'public' else grantee::regrole::text end) as statement
      from new, aclexplode(relacl) where grantee <> relowner
      union all select 2, format('grant %s %s on %s to %s %s', privilege_type, part, new.oid::regclass,
        case grantee when 0 then 'public' else grantee::regrole::text end,
        case when is_grantable then 'with grant option' end) from grants, new
      union all select 3, format('comment on view %s is %L', new.oid::regclass, obj_description(old.oid, 'pg_class'))
      from old, new
      union all select 3, format('comment on column %s.%I is %L', new.oid::regclass, attname, col_description(attrelid, attnum))
      from columns, new where col_description(attrelid, attnum) is not null
      union all select 4, format('alter view %s owner to %s', new.oid::regclass, old.relowner::regrole) from old, new
    ) steps order by step`.execute(db);
  return rows.map(({ statement }) => statement);
}

async function replace(
  db: StoreSession,
  ours: View,
  name: string,
  query: RawBuilder<unknown>,
): Promise<void> {
  const { rows } = await sql<{ oid: string; name: string; options: string; naming: string }>`
    select oid, format('%s.%I', relnamespace::regnamespace, relname) as name,
      coalesce('with (' || array_to_string(reloptions, ', ') || ')', '') as options,
      format('comment on view %s.%I is %L', relnamespace::regnamespace, ${keptPrefix(ours)}::text || oid, relname) as naming
    from pg_class where oid = to_regclass(${name})`.execute(db);
  const [old] = rows;
  const view = sql`view ${sql.raw(old ? `${old.name} ${old.options}` : name)} as ${query}`;
  if (!old) return void (await sql`create ${view}`.execute(db));
  if (await attempt(db, COLUMNS_DIFFER, () => sql`create or replace ${view}`.execute(db))) return;

  await run(db, `alter view ${old.name} rename to ${keptPrefix(ours)}${old.oid}`);
  await sql`create ${view}`.execute(db);
  await run(db, [...(await belongings(db, old.oid, old.name)), old.naming].join(';'));
}

export const replaceView: ViewDialect['replace'] = (db, view, query) =>
  replace(db, view, sql.id(view.name).compile(db).sql, query);

/** The kept views that lead to this store's entries: another store in the database numbers its datasets from 1 too. */
const keptViews = (view: View) => sql`with recursive readers (oid) as (
    select 'sync_entries'::regclass::oid
    union select ev_class from readers join pg_depend on refobjid = readers.oid and refclassid = 'pg_class'::regclass
      join pg_rewrite r on r.oid = objid and classid = 'pg_rewrite'::regclass
      join pg_class c on c.oid = ev_class and starts_with(relname, ${keptPrefix(view)}))
  select oid from readers where oid <> 'sync_entries'::regclass`;

/** What the users have built on kept views. A view's `query` reads the kept view's successor in its place. */
async function readersOfKept(db: StoreSession, view: View) {
  const { rows } = await sql<{ name: string; query: string | null }>`
    select distinct coalesce(ev_class::regclass::text, pg_describe_object(classid, objid, 0)) as name,
      case when reader.relkind = 'v' then replace(rtrim(pg_get_viewdef(ev_class), ';'), kept.relname,
        quote_ident(obj_description(kept.oid, 'pg_class'))) end as query
    from pg_depend join pg_class kept on kept.oid = refobjid
      left join pg_rewrite r on r.oid = objid and classid = 'pg_rewrite'::regclass
      left join pg_class reader on reader.oid = ev_class
    where refclassid = 'pg_class'::regclass and refobjid in (${keptViews(view)}) and deptype = 'n'
      and coalesce(ev_class, 0) not in (${keptViews(view)})
    order by name`.execute(db);
  return rows;
}

/** Moves one view off a kept view, if any can be moved. That may rename it, and so outdate the others' queries. */
async function moveOne(db: StoreSession, view: View): Promise<boolean> {
  for (const { name, query } of await readersOfKept(db, view)) {
    if (query && (await attempt(db, CANNOT_MOVE, () => replace(db, view, name, sql.raw(query))))) return true;
  }
  return false;
}

async function dropOne(db: StoreSession, view: View): Promise<boolean> {
  const { rows } = await sql<{
    name: string;
  }>`select oid::regclass as name from (${keptViews(view)}) kept`.execute(db);
  for (const { name } of rows)
    if (await attempt(db, HAS_DEPENDENTS, () => run(db, `drop view ${name}`))) return true;
  return false;
}

export async function dropKept(db: StoreSession, view: View): Promise<string[]> {
  const { rows } = await sql`select from pg_class where starts_with(relname, ${keptPrefix(view)})`.execute(
    db,
  );
  if (rows.length === 0) return [];
  while (await moveOne(db, view));
  while (await dropOne(db, view));
  return [...new Set((await readersOfKept(db, view)).map(({ name }) => name))];
}
