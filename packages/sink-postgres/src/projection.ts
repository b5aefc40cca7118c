import type { Field } from '@sync/core';
import type { Projection } from '@sync/sql';
import { type RawBuilder, sql } from 'kysely';

// Within what a numeric holds. It has no backslash, whose meaning depends on a setting.
const NUMBER = sql.lit('^[-+]?[0-9]{1,255}([.][0-9]{1,255})?([eE][-+]?[0-9]{1,3})?$');

function fieldValue({ name, type }: Field): RawBuilder<unknown> {
  const member = sql`E${sql.lit(name.replaceAll('\\', '\\\\'))}`;
  const text = sql`(j.record ->> ${member})`;
  switch (type) {
    case 'integer':
      return sql`case when ${text} !~ '^-?[0-9]{1,19}$' then null
        when abs(${text}::numeric) <= 9223372036854775807 then ${text}::bigint end`;
    case 'decimal':
      return sql`case when ${text} ~ ${NUMBER} then ${text}::numeric end`;
    case 'boolean':
      return sql`case ${text} when 'true' then true when 'false' then false end`;
    case 'json':
      return sql`nullif(j.record -> ${member}, 'null')`;
    default:
      return text;
  }
}

export const project = (json: RawBuilder<unknown>, fields: readonly Field[]): Projection => ({
  // `offset 0` has the record parsed once, and not once for each column.
  join: sql`cross join lateral (select ${json}::jsonb as record offset 0) j`,
  values: fields.map(fieldValue),
});
