import { copyFileSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'tsdown';

const sqlitePackage = fileURLToPath(new URL('../../packages/sink-sqlite/', import.meta.url));

/** Bundles a program with our sources, so that each of its many starts is spared compiling them. */
export async function bundle(entry: URL): Promise<{ path: string; remove(): void }> {
  const folder = mkdtempSync(join(tmpdir(), 'sync-bundle-'));
  await build({
    config: false,
    entry: fileURLToPath(entry),
    outDir: join(folder, 'dist'),
    deps: { alwaysBundle: () => true, onlyBundle: false },
    inputOptions: { resolve: { conditionNames: ['@sync/source', 'node', 'default'] } },
    dts: false,
    report: false,
    logLevel: 'error',
  });
  // The SQLite package finds its worker and its native driver from its own output.
  copyFileSync(join(sqlitePackage, 'src/worker.js'), join(folder, 'dist/worker.js'));
  symlinkSync(join(sqlitePackage, 'node_modules'), join(folder, 'node_modules'));
  symlinkSync(join(sqlitePackage, 'package.json'), join(folder, 'package.json'));
  return {
    path: join(folder, 'dist', `${basename(entry.pathname, '.ts')}.mjs`),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
