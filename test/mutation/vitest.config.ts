import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

// Each surviving mutant pays for every test that reaches it, so the many-seed and long-running ones are left out.
const slow = [
  'after any history',
  'whatever is edited between pages',
  'any ids are read exactly once',
  'stays bounded over a year',
  'data is stale an hour after',
  'each tick once among three replicas',
  '10,000 rows with a change at every request',
];

export default defineConfig({
  resolve: {
    // Stryker mutates a copy of the tree, whose node_modules would lead back to the original.
    alias: {
      '@sync/core': resolve('packages/core/src/index.ts'),
      '@sync/testing': resolve('packages/testing/src/index.ts'),
    },
  },
  test: {
    include: ['packages/core/test/{engine/,paginator/,cursor,keys,seen,whole-list}*.test.ts'],
    testNamePattern: new RegExp(`^(?!.*(${slow.join('|')}))`),
    isolate: false,
    testTimeout: 120_000,
  },
});
