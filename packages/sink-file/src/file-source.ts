import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  type FieldDeclaration,
  type FieldType,
  fingerprint,
  functionOption,
  type Key,
  parseOptions,
  type Source,
  SyncError,
} from '@sync/core';
import { z } from 'zod';
import { fileLimits, tooLarge } from './disk/limits.ts';
import { type FileRecord, formatOf, type Reading } from './format.ts';
import { loadFormat } from './load-format.ts';

type KeyPart = string | number | undefined;

type Declared = Exclude<FieldType, 'unknown'>;
type FileFields = Readonly<Record<string, Declared | (FieldDeclaration & { type: Declared })>>;

interface Values {
  string: string;
  id: string;
  integer: number | null;
  decimal: string | null;
  boolean: boolean | null;
  date: string | null;
  json: unknown;
}

/** A row with these columns, of which those in `Fields` have their declared types. */
type TypedRow<Column extends string, Fields extends FileFields> = Record<
  Exclude<Column, keyof Fields>,
  string
> & {
  -readonly [Name in keyof Fields]: Values[Fields[Name] extends { type: infer Type extends Declared }
    ? Type
    : Fields[Name] & Declared];
};

/** Options of {@link fileSource}. */
export interface FileSourceOptions<Row> {
  /** The column or columns that identify a row, or a function of the row. By default its whole content. */
  key?: (keyof Row & string) | readonly (keyof Row & string)[] | ((row: Row) => KeyPart | readonly KeyPart[]);
  /** The encoding of a CSV or NDJSON file, such as `'gbk'`. Default `'utf-8'`. */
  encoding?: string;
  /** What separates the cells of a CSV file. By default the comma, semicolon, tab or bar that it uses. */
  delimiter?: string;
  /** The name of the sheet to read. Needed only if several sheets hold a table that fits. */
  sheet?: string;
  /** For a CSV file's declared numbers. By default a point; between semicolons, `1,200` and `1.200` need it. */
  decimalMark?: '.' | ',';
  /** For declared dates that end in their year. Without it, `01/02/2026` is refused. */
  dateOrder?: 'dmy' | 'mdy';
}

const names = z.array(z.string().trim().min(1)).min(1);

const fieldType = z.enum(['string', 'id', 'integer', 'decimal', 'boolean', 'date', 'json']);

const optionsShape = z.strictObject({
  key: z.union([z.string().min(1), names, functionOption<(row: FileRecord) => Key>()]).optional(),
  columns: names.optional(),
  fields: z
    .record(
      z.string().min(1),
      z.union(
        [fieldType, z.looseObject({ type: fieldType })],
        `expected one of ${fieldType.options.join(', ')}`,
      ),
    )
    .optional(),
  decimalMark: z.enum(['.', ',']).optional(),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
  encoding: z
    .string()
    .refine(isEncoding, "expected an encoding such as 'utf-8', 'gbk' or 'utf-16le'")
    .default('utf-8'),
  delimiter: z
    .string()
    .regex(/^[^"\r\n]$/, 'expected one character')
    .optional(),
  sheet: z.string().trim().min(1).optional(),
});

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/**
 * A source that reads a CSV, XLSX or NDJSON file, whole on each run. Every cell of a spreadsheet is text, unless
 * `fields` gives its column a type. With `columns` it reads only those, insists on them, and types the rows.
 *
 * @example
 * ```ts
 * import { readAll } from '@sync/core';
 * import { fileSource } from '@sync/sink-file';
 *
 * const payments = fileSource('statement.csv', { key: 'id', fields: { paid: 'date', amount: 'decimal' } });
 * console.log(await readAll(payments));
 * ```
 */
export function fileSource<const Fields extends FileFields, const Column extends string = string>(
  path: string,
  options: FileSourceOptions<NoInfer<TypedRow<Column, Fields>>> & {
    fields: Fields;
    columns?: readonly Column[];
  },
): Source<TypedRow<Column, Fields>>;
export function fileSource<const Column extends string>(
  path: string,
  options: FileSourceOptions<NoInfer<Record<Column, string>>> & { columns: readonly Column[] },
): Source<Record<Column, string>>;
export function fileSource<Row = Record<string, string>>(
  path: string,
  options?: FileSourceOptions<NoInfer<Row>> & { fields?: FileFields },
): Source<Row>;
export function fileSource(path: string, options: unknown = {}): Source<FileRecord> {
  const file = resolve(parseOptions('the path of fileSource', z.string().min(1), path));
  const { key, columns, fields, encoding, delimiter, sheet, decimalMark, dateOrder } = parseOptions(
    'fileSource',
    optionsShape,
    options,
  );
  if (formatOf(file) === 'ndjson' && columns) {
    throw new SyncError(
      'INVALID_OPTION',
      `${file} has no columns. Leave out "columns", and pick fields in "map".`,
    );
  }
  if (formatOf(file) !== 'csv' && decimalMark === ',') {
    throw new SyncError('INVALID_OPTION', `The numbers of ${file} have a point. Leave out "decimalMark".`);
  }
  const types = new Map(
    Object.entries(fields ?? {}).map(([name, type]) => [name, typeof type === 'string' ? type : type.type]),
  );
  const keyColumns = typeof key === 'function' ? [] : [key ?? []].flat();
  const required = [...new Set([...(columns ?? []), ...keyColumns, ...types.keys()])];
  const known = typeof key === 'function' ? [...required, ...fieldsReadBy(key)] : required;
  const reading = {
    path: file,
    encoding,
    delimiter,
    sheet,
    columns: columns && required,
    required,
    known,
    types,
    decimalMark,
    dateOrder,
  };
  return {
    id: `file:${file}`,
    scope: { sheet, columns, key: String(key), ...(fields && { types: [...types], decimalMark, dateOrder }) },
    ...(fields && { fields }),
    key: keyFunction(key),
    async *read({ signal, warn }) {
      let total = 0;
      for await (const records of readWhole({ ...reading, warn })) {
        signal.throwIfAborted();
        total += records.length;
        yield { records };
      }
      yield { records: [], total };
    },
  };
}

function keyFunction(key: z.output<typeof optionsShape>['key']): (row: FileRecord) => Key {
  if (typeof key === 'string') return (row) => row[key] as Key;
  if (Array.isArray(key)) return (row) => key.map((name) => row[name] as string);
  return key ?? fingerprint;
}

/** The fields that a key function asks of a row. They help to find the header, and to spell its names. */
function fieldsReadBy(key: (row: FileRecord) => unknown): string[] {
  const fields: string[] = [];
  const get = (_: unknown, field: string | symbol) => {
    if (typeof field === 'string') fields.push(field);
    return '1';
  };
  try {
    key(new Proxy<FileRecord>({}, { get }));
  } catch {
    // The key function threw on the stand-in row. The fields that it had read by then are still useful.
  }
  return fields;
}

/** Reads every record, or throws: part of a file would pass for deletions. */
async function* readWhole(reading: Reading): AsyncGenerator<FileRecord[]> {
  const { path } = reading;
  try {
    const before = await stat(path);
    if (before.size > fileLimits.fileBytes) throw tooLarge(path, fileLimits.fileBytes, 'Split it.');
    if (before.size === 0) throw new SyncError('BAD_FILE', `${path} is empty. Save it again.`);
    yield* (await loadFormat(path)).read(reading);
    const after = await stat(path);
    if (after.ino === before.ino && (after.size !== before.size || after.mtimeMs !== before.mtimeMs)) {
      throw new SyncError(
        'INCOMPLETE_READ',
        `${path} changed while it was read. Run again once it is saved.`,
      );
    }
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const message = `Could not read ${path}: ${error.message}. Check the path and its rights.`;
    throw new SyncError('BAD_FILE', message, { cause: error });
  }
}
