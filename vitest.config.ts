import { defineConfig } from 'vitest/config';

/** Tests that build, install, start or kill whole programs, wait for real time to pass, or play a month. `pnpm test:slow` runs them. */
const slow = [
  'test/{bench,crash,packaging,upgrade}/**/*.test.ts',
  'test/examples/{month,processes,servers}.test.ts',
  'test/faults/memory.test.ts',
  'test/fleet/*.test.ts',
  'test/stores/{deadlines,sharing,view-changes}.test.ts',
  'test/sinks/table-faults.test.ts',
  'test/docs/recipes.test.ts',
  'test/limits/limits.test.ts',
];

export default defineConfig({
  // Workspace packages resolve to their source, so tests need no build.
  ssr: { resolve: { conditions: ['@sync/source', 'node'] } },
  test: {
    // Loading the packages takes longer than most files' tests, so a worker does it once for all of its files.
    isolate: false,
    // By default one core is left idle, which is half of a small machine.
    // Projects inherit this, and it would win over the command line's.
    maxWorkers: process.argv.some((arg) => arg.startsWith('--maxWorkers')) ? undefined : '100%',
    globalSetup: ['test/servers/global-setup.ts'],
    setupFiles: ['test/leave-no-trace.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: slow,
        },
      },
      { extends: true, test: { name: 'slow', include: slow } },
    ],
  },
});
