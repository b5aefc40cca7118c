import type { Field } from '@sync/core';
import type { Projection, Sql } from '@sync/sql';
import { sql } from 'kysely';

/**
 * A member of a record, as a SQL `value` and as the JSON that was `written`. The `->` operator would give the latter,
 * but a SQLite older than 3.38 cannot open a file whose views have it.
 */
function member(json: Sql, name: string): { value: Sql; written: Sql } {
  // A path cannot spell a name that JSON escapes.
  if (name === '' || JSON.stringify(name) !== `"${name}"`) {
    const select = (part: Sql) => sql`(select ${part} from json_each(${json}) where key = ${sql.lit(name)})`;
    return {
      value: select(sql`value`),
      written: select(sql`case when type in ('true', 'false', 'null') then type
        when type = 'text' then json_quote(value) when type = 'real' then quote(value) else value end`),
    };
  }
  const path = sql.lit(`$."${name}"`);
  return {
    value: sql`json_extract(${json}, ${path})`,
    // With a second path, which finds nothing, the result is `[written,null]`. It loses one character and its last six.
    written: sql`substr(substr(json_extract(${json}, ${path}, '$[0]'), 2), -6, -1000000000)`,
  };
}

/** An expression in which `v` stands for `value`. Each extraction searches the record, so it is made only once. */
const once = (value: Sql, expression: Sql) => sql`(select ${expression} from (select ${value} as v))`;

function fieldValue(json: Sql, { name, type }: Field): Sql {
  const { value, written } = member(json, name);
  switch (type) {
    case 'integer':
      return sql`cast(${once(value, sql`case when cast(cast(v as integer) as text) = cast(v as text) then v end`)} as integer)`;
    case 'decimal':
      // SQLite has no decimals: digits that a double might round stay text.
      return once(
        value,
        sql`case when typeof(v) <> 'text' then v
          when cast(v as numeric) = cast(v as text) then iif(length(v) <= 15, cast(v as numeric), v) end`,
      );
    case 'boolean':
      return sql`cast(case ${written} when 'true' then 1 when 'false' then 0 end as integer)`;
    case 'json':
      return sql`cast(nullif(${written}, 'null') as text)`;
    default:
      // As a value, true would be 1, and a number would keep 15 digits.
      return sql`cast(${once(value, sql`iif(typeof(v) in ('integer', 'real'), ${written}, v)`)} as text)`;
  }
}

export const project = (json: Sql, fields: readonly Field[]): Projection => ({
  values: fields.map((field) => fieldValue(json, field)),
});
