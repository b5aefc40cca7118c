import type { Field } from '@sync/core';
import { type Projection, type ViewDialect, WALL_TIME } from '@sync/sql';
import { type RawBuilder, sql } from 'kysely';

type Sql = RawBuilder<unknown>;

/** A member of a record: as the text that a scalar stands for, and as JSON. */
interface Member {
  text: Sql;
  /** Like `text`, and quicker where the member is not a boolean. */
  scalar: Sql;
  json: Sql;
}

// Within what a decimal(65, 30) holds.
const NUMBER = sql.lit(
  '^[-+]?([0-9]{1,35}([.][0-9]+)?|[0-9]([.][0-9]+)?[eE](-[0-9]+|[+]?([12]?[0-9]|3[0-4])))$',
);

const DATE = sql.lit(WALL_TIME);

const TEXT = 'longtext character set utf8mb4';

export const columnType = ({ type }: Field): string =>
  ({ integer: 'bigint', decimal: 'decimal(65, 30)', boolean: 'int', date: 'datetime(6)' })[type as string] ??
  TEXT;

function typed({ text, scalar, json }: Member, { type }: Field): Sql {
  switch (type) {
    case 'integer':
      return sql`case when ${scalar} regexp '^-?[0-9]{1,18}$' then cast(${scalar} as signed) end`;
    case 'decimal':
      return sql`case when ${scalar} regexp ${NUMBER} then cast(${scalar} as decimal(65, 30)) end`;
    case 'boolean':
      return sql`case ${text} when 'true' then 1 when 'false' then 0 end`;
    case 'date':
      return sql`case when ${scalar} regexp ${DATE} then cast(regexp_substr(${scalar}, ${DATE}) as datetime(6)) end`;
    case 'json':
      return sql`case when cast(${json} as binary) not in ('null', '""') then ${json} end`;
    case 'id':
      // A comparison with '' would also match spaces.
      return sql`case when length(${scalar}) > 0 then ${text} end`;
    default:
      return text;
  }
}

// MariaDB matches a name only if it is escaped just as in the record.
const pathOf = ({ name }: Field) => sql.lit(`$.${JSON.stringify(name)}`);
const asText = (bytes: Sql) => sql`convert(${bytes} using utf8mb4)`;
const joinOn = (entry?: Sql) => (entry ? sql`left join sync_entries e on ${entry}` : sql``);

/** With `json_table`, MySQL parses a record once. */
export const projectInMysql: ViewDialect['project'] = (record, fields, entry): Projection => {
  const columns = fields.map(
    (field, at) =>
      sql`${sql.id(`f${at}`)} ${sql.raw(field.type === 'json' ? 'json' : TEXT)} path ${pathOf(field)}`,
  );
  const table = sql`json_table(${asText(record)}, '$' columns (${sql.join([sql`n for ordinality`, ...columns])}))`;
  return {
    join: sql`${joinOn(entry)} left join ${table} j on true`,
    values: fields.map((field, at) => {
      const column = sql.id('j', `f${at}`);
      return typed({ text: column, scalar: column, json: column }, field);
    }),
  };
};

/** MariaDB searches the record's text for each column whatever the function, and these only for those that a query uses. */
export const projectInMariadb: ViewDialect['project'] = (bytes, fields, entry): Projection => ({
  join: joinOn(entry),
  values: fields.map((field) => {
    const record = asText(bytes);
    const scalar = sql`json_value(${record}, ${pathOf(field)})`;
    // In a record nested beyond its 31 levels, this would fail a statement that copies the view.
    const json = sql`json_extract(if(json_valid(${record}), ${record}, null), ${pathOf(field)})`;
    // `json_value` gives true and false as 1 and 0.
    const text = asText(
      sql`if(${scalar} in ('0', '1'), coalesce(json_unquote(${json}), ${scalar}), ${scalar})`,
    );
    return typed({ text, scalar, json }, field);
  }),
});
