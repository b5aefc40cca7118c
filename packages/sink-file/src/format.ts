import { extname } from 'node:path';
import { type Change, type Field, type FieldType, SyncError } from '@sync/core';
import type { Notation } from './values/read-value.ts';

export type FileRecord = Record<string, unknown>;

/** What a format is given to write. */
export interface Snapshot {
  batches: AsyncIterable<Change<FileRecord>[]>;
  fields: readonly Field[];
  /** The only fields to write, if the host named them. */
  columns: readonly string[] | undefined;
  sheet: string;
  /** Leaves out a record that the format cannot hold as it is. */
  reject(key: string, reason: string): void;
}

/** What a format is asked to read. */
export interface Reading extends Notation {
  path: string;
  encoding: string;
  delimiter: string | undefined;
  sheet: string | undefined;
  /** The only columns to read, if the host named them. */
  columns: readonly string[] | undefined;
  /** Columns that the file must have. */
  required: readonly string[];
  /** Every column that the host is known to use, as it spells them. */
  known: readonly string[];
  /** The types that the host declared, by field. */
  types: ReadonlyMap<string, FieldType>;
  warn(message: string): void;
}

/** What each format's module exports. */
export interface Format {
  write(snapshot: Snapshot): AsyncIterable<string | Uint8Array>;
  read(reading: Reading): AsyncIterable<FileRecord[]>;
}

const FORMATS: Record<string, 'csv' | 'xlsx' | 'ndjson'> = {
  '.csv': 'csv',
  '.xlsx': 'xlsx',
  '.ndjson': 'ndjson',
  '.jsonl': 'ndjson',
};

export function formatOf(path: string) {
  const format = FORMATS[extname(path).toLowerCase()];
  if (format) return format;
  throw new SyncError(
    'INVALID_OPTION',
    `The format of ${path} is not known. Use a file that ends in ${Object.keys(FORMATS).join(', ')}; Excel can save an .xls file as .xlsx.`,
  );
}
