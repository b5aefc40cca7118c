import { z } from 'zod';

/** What every table sink takes. */
export interface TableOptions {
  /** The table's name, exactly. It is never split at a dot. */
  table: string;
  /**
   * The field or fields that make the strategy's key, whose columns have a unique index. By default the column
   * `_key`, which gets the key itself, or else the table's primary key.
   */
  key?: string | readonly string[];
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

export const tableOptionsShape = {
  table: nameOption,
  key: z
    .union([z.string().min(1), z.array(z.string().min(1)).min(1)])
    .transform((key) => [key].flat())
    .optional(),
  create: z.boolean().default(false),
  types: z
    .record(
      z.string(),
      z.string().regex(/^[a-z][\w ]*(\(\d+(, ?\d+)?\)[\w ]*)?$/i, 'expected a type such as decimal(18, 4)'),
    )
    .default({})
    .transform((types) => new Map(Object.entries(types))),
  batchSize: z.int().positive().default(2000),
};

export type TableSettings = z.output<z.ZodObject<typeof tableOptionsShape>> & { schema?: string };
