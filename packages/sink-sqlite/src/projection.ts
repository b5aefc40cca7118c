import type { Field } from '@sync/core';
import type { Sql, ViewDialect } from '@sync/sql';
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

// SQLite has no decimals. Digits become a number if a double or a 64-bit integer holds them all, and else stay text.
const NUMBER = sql`case when typeof(v) <> 'text' then v
  when cast(v as numeric) = cast(v as text) then
    iif(length(trim(replace(v, '.', ''), '-0')) <= 15 or cast(cast(v as integer) as text) = v, cast(v as numeric), v) end`;

// As SQLite's own date functions write it. They would shift a time that ends in an offset, so that is cut off.
const WALL_TIME = sql`case when v glob '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*' then
  replace(iif(substr(v, -6) glob '[-+]??:??', substr(v, 1, length(v) - 6), rtrim(v, 'Z')), 'T', ' ') end`;

export const asNumber = (value: Sql): Sql => once(value, NUMBER);

function fieldValue(json: Sql, { name, type }: Field): Sql {
  const { value, written } = member(json, name);
  switch (type) {
    case 'integer':
    case 'decimal':
      return asNumber(value);
    case 'boolean':
      return sql`case ${written} when 'true' then 1 when 'false' then 0 end`;
    case 'date':
      return once(value, WALL_TIME);
    case 'json':
      return sql`nullif(nullif(${written}, 'null'), '""')`;
    default: {
      // As a value, true would be 1, and a number would keep 15 digits.
      const text = once(value, sql`iif(typeof(v) in ('integer', 'real'), ${written}, v)`);
      return type === 'id' ? sql`nullif(${text}, '')` : text;
    }
  }
}

/** A decimal's column has no type, since any would round long digits or turn numbers into text. */
export const columnType = ({ type }: Field): string =>
  ({ decimal: '', integer: 'numeric', boolean: 'integer' })[type as string] ?? 'text';

export const project: ViewDialect['project'] = (json, fields, entry) => ({
  values: fields.map((field) => {
    // SQLite would make a join even for a query that uses nothing from it.
    const value = entry
      ? sql`(select ${fieldValue(json, field)} from sync_entries e where ${entry})`
      : fieldValue(json, field);
    const type = columnType(field);
    return type ? sql`cast(${value} as ${sql.raw(type)})` : value;
  }),
});
