import type { Field } from '@sync/core';
import { type ViewDialect, WALL_TIME } from '@sync/sql';
import { type RawBuilder, sql } from 'kysely';

// Within what a numeric holds. It has no backslash, whose meaning depends on a setting.
const NUMBER = sql.lit('^[-+]?[0-9]+([.][0-9]+)?([eE][-+]?[0-9]{1,3})?$');
const LONGEST_NUMBER = sql.lit(15_000);

/** Whole numbers are `numeric` too, since a view's column cannot change its type when a fraction turns up. */
export const columnType = ({ type }: Field): string =>
  ({ integer: 'numeric', decimal: 'numeric', boolean: 'boolean', date: 'timestamp' })[type as string] ??
  'text';

function fieldValue({ name, type }: Field): RawBuilder<unknown> {
  const member = sql`E${sql.lit(name.replaceAll('\\', '\\\\'))}`;
  const text = sql`(j.record ->> ${member})`;
  switch (type) {
    case 'integer':
    case 'decimal':
      return sql`case when ${text} ~ ${NUMBER} and octet_length(${text}) <= ${LONGEST_NUMBER} then ${text}::numeric end`;
    case 'boolean':
      return sql`case ${text} when 'true' then true when 'false' then false end`;
    case 'date':
      return sql`substring(${text}, ${sql.lit(WALL_TIME)})::timestamp`;
    case 'json':
      return sql`nullif(nullif(j.record -> ${member}, 'null'), '""')`;
    case 'id':
      return sql`nullif(${text}, '')`;
    default:
      return text;
  }
}

export const project: ViewDialect['project'] = (json, fields, entry) => ({
  // Either way the record is parsed once, and not once for each column. An aggregate gives exactly one row, so the
  // planner leaves the join out of a query that uses nothing from it.
  join: entry
    ? sql`left join lateral (select min(${json})::jsonb as record from sync_entries e where ${entry}) j on true`
    : sql`cross join lateral (select ${json}::jsonb as record offset 0) j`,
  values: fields.map(fieldValue),
});
