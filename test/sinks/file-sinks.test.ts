import { join } from 'node:path';
import { readAll } from '@sync/core';
import { fileSink, fileSource } from '@sync/sink-file';
import { sinkConformance } from '@sync/testing';
import { describe, test } from 'vitest';
import { scratchFolder } from '../support.ts';

describe.each(['csv', 'xlsx', 'ndjson'])('a %s file', (extension) => {
  sinkConformance(test, () => {
    const path = join(scratchFolder(), `items.${extension}`);
    return { sink: () => fileSink(path), read: () => readAll(fileSource(path)) };
  });
});
