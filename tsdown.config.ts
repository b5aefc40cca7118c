import { fileURLToPath } from 'node:url';
import { defineConfig } from 'tsdown';

const sql = fileURLToPath(new URL('packages/sql/src/index.ts', import.meta.url));

// One configuration for every package, each of which runs it from its own folder.
export default defineConfig({
  cwd: process.cwd(),
  entry: 'src/index.ts',
  // The private @sync/sql is in no package's manifest, so it is bundled. Bundling an npm package is an error.
  deps: { onlyBundle: [] },
  // TypeScript writes no declarations for what it reaches through node_modules.
  dts: { compilerOptions: { paths: { '@sync/sql': [sql] } } },
  checks: { pluginTimings: false },
});
