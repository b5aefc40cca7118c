import type { Field } from '@sync/core';
import { type ViewDialect, WALL_TIME } from '@sync/sql';
import { type RawBuilder, sql } from 'kysely';

type Sql = RawBuilder<unknown>;

// Within what a numeric holds. It has no backslash, whose meaning depends on a setting.
const NUMBER = sql.lit('^[-+]?[0-9]+([.][0-9]+)?([eE][-+]?[0-9]{1,3})?$');
const LONGEST_NUMBER = sql.lit(15_000);

/** Whole numbers are `numeric` too, since a view's column cannot change its type when a fraction turns up. */
export const columnType = ({ type }: Field): string =>
  ({ integer: 'numeric', decimal: 'numeric', boolean: 'boolean', date: 'timestamp' })[type as string] ??
  'text';

const nameOf = ({ name }: Field) => sql`E${sql.lit(name.replaceAll('\\', '\\\\'))}`;
const parsedText = (field: Field) => sql`(j.record ->> ${nameOf(field)})`;

function fieldValue(field: Field, text: Sql): Sql {
  switch (field.type) {
    case 'integer':
    case 'decimal':
      return sql`case when ${text} ~ ${NUMBER} and octet_length(${text}) <= ${LONGEST_NUMBER} then ${text}::numeric end`;
    case 'boolean':
      return sql`case ${text} when 'true' then true when 'false' then false end`;
    case 'date':
      return sql`substring(${text}, ${sql.lit(WALL_TIME)})::timestamp`;
    case 'json':
      return sql`nullif(nullif(j.record -> ${nameOf(field)}, 'null'), '""')`;
    case 'id':
      return sql`nullif(${text}, '')`;
    default:
      return text;
  }
}

/**
 * A field's text, cut out of the JSON at a tenth of the cost of parsing it. That is certain to be right if no inner
 * object opens before it and nothing up to its end is escaped. Otherwise, and for anything but text, this is null.
 */
function cutOut(json: Sql, { name }: Field): Sql {
  if (!/^[\p{L}\w.]+$/u.test(name)) return sql`null::text`;
  const start = sql.lit(`"${name}":"`);
  return sql`(select case when octet_length(before) < octet_length(${json}) and before not like '_%{%'
      and strpos(before || value, chr(92)) = 0 then value end
    from (select split_part(${json}, ${start}, 1) as before, split_part(split_part(${json}, ${start}, 2), '"', 1) as value offset 0) parts)`;
}

// Either way a record is parsed at most once, and not once for each column.
export const project: ViewDialect['project'] = (json, fields, entry) => {
  if (entry) {
    return {
      // An aggregate gives exactly one row, so the planner leaves the join out of a query that uses nothing from it.
      join: sql`left join lateral (select min(${json})::jsonb as record from sync_entries e where ${entry}) j on true`,
      values: fields.map((field) => fieldValue(field, parsedText(field))),
    };
  }
  const cuts = sql.join(fields.map((field) => cutOut(json, field)));
  return {
    join: sql`cross join lateral (select array[${cuts}]::text[] as texts offset 0) cut cross join lateral (
      select case when num_nulls(variadic texts) > 0 then ${json}::jsonb end as record offset 0) j`,
    values: fields.map((field, at) =>
      fieldValue(field, sql`coalesce(texts[${sql.lit(at + 1)}], ${parsedText(field)})`),
    ),
  };
};
