import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fingerprint, functionOption, type Key, parseOptions, type Source, SyncError } from '@sync/core';
import { z } from 'zod';
import { fileLimits, tooLarge } from './disk/limits.ts';
import { type FileRecord, formatOf, type Reading } from './format.ts';
import { loadFormat } from './load-format.ts';

type KeyPart = string | number | undefined;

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
}

const names = z.array(z.string().trim().min(1)).min(1);

const optionsShape = z.strictObject({
  key: z.union([z.string().min(1), names, functionOption<(row: FileRecord) => Key>()]).optional(),
  columns: names.optional(),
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
 * A source that reads a CSV, XLSX or NDJSON file, whole on each run. Every cell of a spreadsheet is text.
 * With `columns` it reads only those, insists on them, and types the rows.
 */
export function fileSource<const Column extends string>(
  path: string,
  options: FileSourceOptions<NoInfer<Record<Column, string>>> & { columns: readonly Column[] },
): Source<Record<Column, string>>;
export function fileSource<Row = Record<string, string>>(
  path: string,
  options?: FileSourceOptions<NoInfer<Row>>,
): Source<Row>;
export function fileSource(path: string, options: unknown = {}): Source<FileRecord> {
  const file = resolve(parseOptions('the path of fileSource', z.string().min(1), path));
  const { key, columns, encoding, delimiter, sheet } = parseOptions('fileSource', optionsShape, options);
  if (formatOf(file) === 'ndjson' && columns) {
    throw new SyncError(
      'INVALID_OPTION',
      `${file} has no columns. Leave out "columns", and pick fields in "map".`,
    );
  }
  const keyColumns = typeof key === 'function' ? [] : [key ?? []].flat();
  const required = [...new Set([...(columns ?? []), ...keyColumns])];
  const known = typeof key === 'function' ? [...required, ...fieldsReadBy(key)] : required;
  const reading = { path: file, encoding, delimiter, sheet, columns: columns && required, required, known };
  return {
    id: `file:${file}`,
    scope: { sheet, columns, key: String(key) },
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
    // It wanted a real row. What it had asked for by then is still of use.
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
