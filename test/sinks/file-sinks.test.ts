import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readAll } from '@sync/core';
import { fileSink, fileSource } from '@sync/sink-file';
import { sinkConformance } from '@sync/testing';
import { describe, test } from 'vitest';

describe.each(['csv', 'xlsx', 'ndjson'])('a %s file', (extension) => {
  sinkConformance(test, () => {
    const folder = mkdtempSync(join(tmpdir(), 'sync-file-'));
    const path = join(folder, `items.${extension}`);
    return {
      sink: () => fileSink(path),
      read: () => readAll(fileSource(path)),
      close: () => rmSync(folder, { recursive: true }),
    };
  });
});
