import { randomUUID } from 'node:crypto';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fakeJushuitan, fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc } from '@sync/testing';
import { onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../support.ts';
import { codeBlocks, root } from './markdown.ts';

/** Until the test ends: the fakes on loopback, the recipes' variables for them, and an empty working folder. */
export async function useProject() {
  const folder = scratchFolder();
  const fakes = {
    yxc: fakeYxc({ materials: 5 }),
    cloud: fakeKingdeeCloud(),
    kapi: fakeKingdeeKapi({ receiptNotices: 5 }),
    jushuitan: fakeJushuitan(),
  };
  const prefixes = { YXC: fakes.yxc, K3: fakes.cloud, KAPI: fakes.kapi, JUSHUITAN: fakes.jushuitan };
  for (const [prefix, fake] of Object.entries(prefixes)) {
    const server = await fake.listen();
    onTestFinished(() => server.close());
    const baseUrl = server.url + new URL(fake.options.baseUrl ?? server.url).pathname;
    for (const [name, value] of Object.entries({ ...fake.credentials, baseUrl }))
      vi.stubEnv(`${prefix}_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`, value);
  }
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
  });

  /** What a recipe's program exports, after these replacements in its text. */
  async function load(recipe, edits = {}) {
    let [{ code }] = codeBlocks(`docs/recipes/${recipe}.md`);
    for (const [from, to] of Object.entries(edits)) {
      if (!code.includes(from)) throw new Error(`The recipe ${recipe} no longer has ${from}`);
      code = code.replace(from, to);
    }
    const file = join(folder, `${randomUUID()}.ts`);
    writeFileSync(file, code);
    const program = await import(file);
    onTestFinished(() => program.default?.close());
    return program;
  }

  /** The sync of a recipe's configuration. Its clients keep to no quota, so that a test need not wait. */
  async function open(recipe, edits = {}) {
    const [{ code }] = codeBlocks(`docs/recipes/${recipe}.md`);
    const unpaced = code.includes('appKey:') ? { 'appKey:': 'rateLimit: false, appKey:' } : {};
    return (await load(recipe, { ...unpaced, ...edits })).default;
  }
  return { fakes, load, open };
}
