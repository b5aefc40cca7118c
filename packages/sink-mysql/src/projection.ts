import type { Field } from '@sync/core';
import type { Projection } from '@sync/sql';
import { type RawBuilder, sql } from 'kysely';

// Within what a decimal(65, 30) holds.
const NUMBER = sql.lit(
  '^[-+]?([0-9]{1,35}([.][0-9]+)?|[0-9]([.][0-9]+)?[eE](-[0-9]+|[+]?([12]?[0-9]|3[0-4])))$',
);

function typed(value: RawBuilder<unknown>, { type }: Field): RawBuilder<unknown> {
  switch (type) {
    case 'integer':
      return sql`case when ${value} not regexp '^-?[0-9]{1,19}$' then null
        when abs(cast(${value} as decimal(19))) <= 9223372036854775807 then cast(${value} as signed) end`;
    case 'decimal':
      return sql`case when ${value} regexp ${NUMBER} then cast(${value} as decimal(65, 30)) end`;
    case 'boolean':
      return sql`case cast(${value} as char) when 'true' then 1 when 'false' then 0 end`;
    case 'json':
      return sql`case when json_type(${value}) <> 'NULL' then ${value} end`;
    default:
      return value;
  }
}

function definition({ name, type }: Field, index: number): RawBuilder<unknown> {
  const holder = type === 'json' || type === 'boolean' ? 'json' : 'longtext character set utf8mb4';
  // MariaDB matches a name only if it is escaped just as in the record.
  const path = sql.lit(`$.${JSON.stringify(name)}`);
  return sql`${sql.id(`f${index}`)} ${sql.raw(holder)} path ${path}`;
}

// MariaDB alone reads these comments. One record nested beyond its 31 levels would fail every query of the view.
function readable(bytes: RawBuilder<unknown>): RawBuilder<unknown> {
  const json = sql`convert(${bytes} using utf8mb4)`;
  return sql`/*M! if(json_valid(${json}), */ ${json} /*M! , null) */`;
}

/** With `json_table`, MySQL parses a record once. MariaDB searches its text for each column, whatever the function. */
export const project = (json: RawBuilder<unknown>, fields: readonly Field[]): Projection => ({
  join: sql`left join json_table(${readable(json)}, '$' columns (${sql.join([sql`n for ordinality`, ...fields.map(definition)])})) j on true`,
  values: fields.map((field, index) => typed(sql.id('j', `f${index}`), field)),
});
