import { z } from 'zod';

/** Where the items of a record's list go: one row each in a second table, written together with the record's row. */
export interface LinesOptions {
  /** The field that holds the list. It gets no column of its own. */
  field: string;
  /** The line table's name, in the same database and schema. */
  table: string;
  /**
   * The line table's column or columns that get the header's key. If they are a foreign key to other columns of the
   * header, such as an identity, they get those.
   */
  parentKey: string | readonly string[];
  /** SQL types for the columns that `create` makes in the line table, by field. */
  types?: Readonly<Record<string, string>>;
}

/** What every table sink takes. */
export interface TableOptions {
  /** The table's name, exactly. It is never split at a dot. */
  table: string;
  /**
   * The field or fields that make the strategy's key, whose columns have a unique index. By default the column
   * `_key`, which gets the key itself, or else the table's primary key.
   */
  key?: string | readonly string[];
  /** Writes a list in each record to a line table. */
  lines?: LinesOptions;
  /** Creates the table, adds a column for each new field, and widens one that its field outgrows. Default `false`. */
  create?: boolean;
  /** SQL types for the columns that `create` makes, by field, as in `{ price: 'decimal(18, 4)' }`. */
  types?: Readonly<Record<string, string>>;
  /** The most changes in one transaction. Default 2,000. */
  batchSize?: number;
}

// PostgreSQL would cut a longer name short, and so write to another table.
export const nameOption = z
  .string()
  .regex(/^[^\0]+$/, 'expected a name')
  .refine((name) => Buffer.byteLength(name) <= 63, 'expected a name of at most 63 bytes');

const oneOrMore = (name: z.ZodString) =>
  z.union([name, z.array(name).min(1)]).transform((names) => [names].flat());

const typesOption = z
  .record(
    z.string(),
    z.string().regex(/^[a-z][\w ]*(\(\d+(, ?\d+)?\)[\w ]*)?$/i, 'expected a type such as decimal(18, 4)'),
  )
  .default({})
  .transform((types) => new Map(Object.entries(types)));

export const tableOptionsShape = {
  table: nameOption,
  key: oneOrMore(z.string().min(1)).optional(),
  lines: z
    .strictObject({
      field: z.string().min(1),
      table: nameOption,
      parentKey: oneOrMore(nameOption),
      types: typesOption,
    })
    .optional(),
  create: z.boolean().default(false),
  types: typesOption,
  batchSize: z.int().positive().default(2000),
};

export type TableSettings = z.output<z.ZodObject<typeof tableOptionsShape>> & { schema?: string };
