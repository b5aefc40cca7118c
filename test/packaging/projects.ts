import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fakeJushuitan, fakeYxc } from '@sync/testing';
import { afterAll, expect, onTestFinished } from 'vitest';
import { codeBlocks, root } from '../docs/markdown.ts';
import { run, runWith } from './run.ts';

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

const { devDependencies } = readJson(root, 'package.json');

/** What a TypeScript project has besides our packages. */
export const compiler = ['typescript', '@types/node'].map((name) => `${name}@${devDependencies[name]}`);

const BUILD_INPUTS = [
  'packages',
  'package.json',
  'pnpm-lock.yaml',
  'pnpm-workspace.yaml',
  'tsconfig.base.json',
  'tsconfig.json',
  'tsdown.config.ts',
];

/** Outside the checkout, until the test file ends: an unbuilt copy of the working tree, and an empty project. */
export function useFolders() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sync-packaging-')));
  afterAll(() => rmSync(folder, { recursive: true }));
  const source = join(folder, 'source');
  const project = join(folder, 'project');
  const filter = (path: string) => !['node_modules', 'dist'].includes(basename(path));
  for (const input of BUILD_INPUTS)
    cpSync(join(root, input), join(source, input), { recursive: true, filter });
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  return { source, project };
}

export const tsc = (project: string, ...args: string[]) =>
  run(project, 'node', 'node_modules/typescript/bin/tsc', ...args);

/** The fake vendors on loopback until the test ends, and a way to run commands that have their credentials. */
export async function useVendors() {
  const yxc = fakeYxc({ materials: 30 });
  const jushuitan = fakeJushuitan();
  const [yxcServer, jushuitanServer] = await Promise.all([yxc.listen(), jushuitan.listen()]);
  onTestFinished(async () => void (await Promise.all([yxcServer.close(), jushuitanServer.close()])));
  const variables = {
    YXC_BASE_URL: yxcServer.url,
    YXC_CLIENT_ID: yxc.credentials.clientId,
    YXC_CLIENT_SECRET: yxc.credentials.clientSecret,
    YXC_OUTER_INSTANCE_ID: yxc.credentials.outerInstanceId,
    JUSHUITAN_BASE_URL: jushuitanServer.url,
    JUSHUITAN_APP_KEY: jushuitan.credentials.appKey,
    JUSHUITAN_APP_SECRET: jushuitan.credentials.appSecret,
  };
  return { yxc, jushuitan, variables, runConnected: runWith(variables) };
}

/** Compiles the README's program in the project, our declarations included, and runs it until it is told to stop. */
export async function expectReadmeProgramToWork(project: string): Promise<void> {
  const { yxc, jushuitan, runConnected } = await useVendors();
  const [{ code }] = codeBlocks('README.md');
  // Without these the program would call the real vendors.
  expect(code).toMatch(/baseUrl: env\.YXC_BASE_URL.*baseUrl: env\.JUSHUITAN_BASE_URL/s);
  writeFileSync(join(project, 'main.ts'), code);
  writeFileSync(join(project, 'start.js'), "import './main.js'; process.kill(process.pid, 'SIGTERM');");
  await tsc(project, 'main.ts', '--strict', '--module', 'nodenext', '--types', 'node');

  const printed = await runConnected(project, 'node', 'start.js');

  const materials = yxc.materials.all();
  expect(printed).toContain(materials.find(({ number }) => number === 'SP00012').name);
  expect(Object.fromEntries(jushuitan.items.all().map((item) => [item.sku_id, item.name]))).toEqual(
    Object.fromEntries(materials.map(({ number, name }) => [number, name])),
  );
}
