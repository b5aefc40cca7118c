import { mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, type Rolldown } from 'tsdown';

const root = fileURLToPath(new URL('../../../', import.meta.url));

/** Leaves each npm package where it is installed, so that it costs what it costs a user to load. */
const installedPackages: Rolldown.Plugin = {
  name: 'installed-packages',
  async resolveId(id, importer) {
    if (isAbsolute(id) || /^(\.|node:|@sync\/|\0)/.test(id)) return null;
    const found = await this.resolve(id, importer);
    return found && { id: pathToFileURL(found.id).href, external: true };
  },
};

/**
 * Compiles our packages and the given files of the benchmark into one folder, so that no measured process pays for
 * a TypeScript loader. `cases/memory.ts` becomes `cases-memory.mjs`, and `@sync/core` becomes `sync-core.mjs`.
 */
export async function compile(files: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'sync-bench-'));
  const nameOf = (file: string) => file.replace('/', '-').replace(/\.ts$/, '');
  const packages = readdirSync(join(root, 'packages'));
  await build({
    config: false,
    entry: Object.fromEntries([
      ...packages.map((name) => [`sync-${name}`, join(root, 'packages', name, 'src/index.ts')]),
      ...files.map((file) => [nameOf(file), join(root, 'test/bench', file)]),
    ]),
    outDir: folder,
    plugins: [installedPackages],
    deps: { alwaysBundle: () => true, onlyBundle: false },
    inputOptions: { resolve: { conditionNames: ['@sync/source', 'node', 'import', 'default'] } },
    dts: false,
    report: false,
    logLevel: 'error',
  });
  // The SQLite package finds its worker and its native driver from its own output.
  symlinkSync(join(root, 'packages/sink-sqlite/src/worker.js'), join(folder, 'worker.js'));
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  return {
    pathOf: (file: string) => join(folder, `${nameOf(file)}.mjs`),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
