import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { beforeAll, describe, expect, test } from 'vitest';
import { root } from '../docs/markdown.ts';
import { importedPackages, publicApi } from './built-code.ts';
import { compiler, expectReadmeProgramToWork, readJson, tsc, useFolders, useVendors } from './projects.ts';
import { pnpm, run } from './run.ts';
import { syncctlTests } from './syncctl.ts';

const SLOW_MS = 600_000;
const { source, project } = useFolders();
const names = readdirSync(join(source, 'packages')).filter((name) => name !== 'sql');
const { version } = readJson(source, 'packages/core/package.json');
const tarball = (name: string) => join(source, 'tarballs', `sync-${name}-${version}.tgz`);

// The host's pool comes from these, so they are peers although nothing imports them.
const drivers = { 'sink-postgres': ['pg'], 'sink-mysql': ['mysql2'] };

beforeAll(() => pnpm(source, 'tarballs'), SLOW_MS);

describe.each(names)('@sync/%s', (name) => {
  const folder = join(source, 'packages', name);

  test('passes publint', async () => {
    const pack = { tarball: new Uint8Array(readFileSync(tarball(name))).buffer };
    expect((await publint({ pack, level: 'warning', strict: true })).messages).toEqual([]);
  });

  test('has types under every module resolution', async () => {
    const { problems } = await checkPackage(createPackageFromTarballData(readFileSync(tarball(name))));
    // attw knows only `node16`, in which require() cannot load ESM. It can on every Node that we support.
    expect(problems.filter(({ kind }) => kind !== 'CJSResolvesToESM')).toEqual([]);
  });

  test('declares exactly the packages that it imports', () => {
    const { dependencies, peerDependencies } = readJson(folder, 'package.json');
    expect(Object.keys({ ...dependencies, ...peerDependencies }).sort()).toEqual(
      [...importedPackages(folder), ...(drivers[name] ?? [])].sort(),
    );
  });

  test('has the public API of its report (`pnpm api` rewrites it), with no `any`', async () => {
    const api = publicApi(folder);
    await expect(api).toMatchFileSnapshot(join(root, 'packages', name, 'api-report.txt'));
    expect(api).not.toMatch(/(?<!["'])\bany\b/);
  });
});

describe('installed with npm into an empty project', { timeout: SLOW_MS }, () => {
  const nest = ['common', 'core', 'platform-express'].map((name) => `@nestjs/${name}@11`);
  beforeAll(
    () =>
      run(
        project,
        'npm',
        'install',
        '--ignore-scripts',
        ...names.map(tarball),
        ...compiler,
        ...nest,
        '@hono/node-server@1',
      ),
    SLOW_MS,
  );

  test.each(names)('@sync/%s has its licence and README, and needs no package of ours but core', (name) => {
    const folder = join(project, 'node_modules/@sync', name);
    const ours = JSON.stringify(readJson(folder, 'package.json')).match(/@sync\/[\w-]+/g);

    expect(new Set(ours)).toEqual(new Set([`@sync/${name}`, '@sync/core']));
    expect(readFileSync(join(folder, 'LICENSE'), 'utf8')).toBe(readFileSync(join(root, 'LICENSE'), 'utf8'));
    expect(existsSync(join(folder, 'README.md'))).toBe(true);
  });

  test("the README's program compiles and runs", () => expectReadmeProgramToWork(project));

  describe('syncctl', () => syncctlTests(project));

  test.each(['commonjs', 'nodenext'])(
    'a CommonJS NestJS service built for %s requires every package, and mounts the dashboard',
    async (module) => {
      const { yxc, runConnected } = await useVendors();
      const service = join(project, module);
      cpSync(join(import.meta.dirname, 'nest-service'), service, { recursive: true });
      writeFileSync(
        join(service, 'all.ts'),
        names.map((name, at) => `export * as p${at} from '@sync/${name}';`).join('\n'),
      );
      await tsc(project, '--project', service, '--module', module);

      const reply = await runConnected(
        service,
        'node',
        '--require',
        './dist/all.js',
        'dist/main.js',
        'SP00012',
      );

      const { name } = yxc.materials.all().find(({ number }) => number === 'SP00012');
      expect(readFileSync(join(service, 'dist/main.js'), 'utf8')).toContain('require("@sync/core")');
      expect(JSON.parse(reply)).toEqual({ name });
      expect(readFileSync(join(service, 'dashboard.html'), 'utf8')).toMatch(/<table[\s\S]*materials/);
    },
  );
});
