import { createHash } from 'node:crypto';
import { createReadStream, existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type Change, parseOptions, type SnapshotSink } from '@sync/core';
import { z } from 'zod';
import { replaceFile } from './disk/replace-file.ts';
import { type FileRecord, formatOf } from './format.ts';
import { loadFormat } from './load-format.ts';

/** Options of {@link fileSink}. */
export interface FileSinkOptions {
  /** The fields to write, in this order. By default every field of the dataset. */
  columns?: readonly string[];
  /** The name of a workbook's sheet. By default the strategy's. */
  sheet?: string;
}

const optionsShape = z.strictObject({
  columns: z
    .array(z.string())
    .min(1)
    .refine((names) => new Set(names).size === names.length, 'expected each field once')
    .optional(),
  sheet: z.string().trim().min(1).optional(),
});

/** Where a path leads through its links, though its end may not exist yet. */
function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/** A digest of a file's bytes. One that cannot be read has none, and so is written again. */
async function checksumOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  try {
    for await (const bytes of createReadStream(path)) hash.update(bytes);
    return hash.digest('hex');
  } catch {
    return '';
  }
}

/**
 * A sink that keeps the whole dataset in one CSV, XLSX or NDJSON file, which it replaces atomically.
 *
 * @example
 * ```ts
 * import { createSync, defineStrategy, memoryStore } from '@sync/core';
 * import { fileSink, fileSource } from '@sync/sink-file';
 *
 * const codes = defineStrategy({ name: 'codes', source: fileSource('codes.csv'), sink: fileSink('codes.xlsx') });
 * await createSync({ store: memoryStore(), strategies: [codes] }).run(codes);
 * ```
 */
export function fileSink(path: string, options: FileSinkOptions = {}): SnapshotSink<object> {
  const file = resolve(parseOptions('the path of fileSink', z.string().min(1), path));
  const { columns, sheet } = parseOptions('fileSink', optionsShape, options);
  formatOf(file);
  // The id includes the layout, so that changing it rewrites the file even if no record has changed.
  const layout = columns || sheet ? JSON.stringify({ columns, sheet }) : '';
  return {
    id: `file:${file}${layout}`,
    overwrites: realPathOf(file),
    locate: () => `file:${realPathOf(file)}${layout}`,
    checksum: () => checksumOf(file),
    exists: () => existsSync(file),
    async replace(batches, { fields, strategy, signal }) {
      const rejected: { key: string; reason: string }[] = [];
      const content = (await loadFormat(file)).write({
        batches: batches as AsyncIterable<Change<FileRecord>[]>,
        fields,
        columns,
        sheet: sheet ?? strategy,
        reject: (key, reason) => rejected.push({ key, reason }),
      });
      await replaceFile(file, content, signal);
      return { rejected };
    },
  };
}
