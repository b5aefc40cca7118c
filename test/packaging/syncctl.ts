import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useVendors } from './projects.ts';
import { start } from './run.ts';

const CONFIG = `
import { createSync, defineStrategy, recordsOf, storeTokenCache, type Sync } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { createJushuitan } from '@sync/sink-jushuitan';
import { sqliteStore } from '@sync/sink-sqlite';

export default async (): Promise<Sync> => {
  const { env } = process;
  const store = sqliteStore('sync.db');
  const tokenCache = storeTokenCache(store);
  const yxc = createKingdeeYxc({
    clientId: env.YXC_CLIENT_ID!,
    clientSecret: env.YXC_CLIENT_SECRET!,
    outerInstanceId: env.YXC_OUTER_INSTANCE_ID!,
    baseUrl: env.YXC_BASE_URL!,
    tokenCache,
  });
  const jushuitan = createJushuitan({
    appKey: env.JUSHUITAN_APP_KEY!,
    appSecret: env.JUSHUITAN_APP_SECRET!,
    baseUrl: env.JUSHUITAN_BASE_URL!,
    tokenCache,
  });
  const materials = defineStrategy({ name: 'materials', source: yxc.materials() });
  const skus = defineStrategy({
    name: 'skus',
    source: recordsOf(materials),
    map: (m) => ({ sku_id: m.number, i_id: m.number, name: m.name, unit: m.unit_name }),
    key: (sku) => sku.sku_id,
    sink: jushuitan.skus(),
  });
  // A pool of the host's would keep the process alive like this.
  setInterval(() => {}, 1000);
  return createSync({ store, strategies: [materials, skus], logger: console });
};`;

/** The tests of `syncctl`, as it is installed in a project. */
export function syncctlTests(project: string) {
  const program = join(project, 'node_modules/.bin/syncctl');

  async function setUp(name: string) {
    const { variables, ...vendors } = await useVendors();
    const folder = join(project, name);
    mkdirSync(folder);
    writeFileSync(join(folder, 'sync.config.ts'), CONFIG);
    const launch = (...args) => start(variables, folder, program, ...args);
    const syncctl = (...args) => launch(...args).ended;
    const json = async (...args) => JSON.parse((await syncctl(...args, '--json')).stdout);
    return { ...vendors, variables, folder, launch, syncctl, json };
  }
  const done = (pattern) => ({ code: 0, stdout: expect.stringMatching(pattern) });

  test('goes live, follows a refused record and consents to a delete, on one sign-in', async () => {
    const { yxc, jushuitan, folder, syncctl, json } = await setUp('operate');
    expect(await syncctl('probe', 'materials', '--limit', '3')).toMatchObject(done(/unit_name/));
    expect(await syncctl('run', 'materials')).toMatchObject(done(/materials +succeeded +full +30 +30/));
    expect(await syncctl('plan', 'skus')).toMatchObject(done(/create 30.*send 30[\s\S]*create +SP000/));
    expect(await json('baseline', 'skus')).toMatchObject({ created: 30, delivered: 0 });

    jushuitan.refuse(({ sku_id }) => sku_id !== 'SP00001' && '单位不存在\u001b[2J');
    expect(await json('retry', 'skus', 'SP00001', 'SP00002')).toMatchObject({ delivered: 1, rejected: 1 });
    expect(jushuitan.items.all().map(({ sku_id }) => sku_id)).toEqual(['SP00001']);
    expect(await syncctl('set-aside', 'skus')).toMatchObject(done(/单位不存在 \[2J\n {2}SP00002/));
    expect(await syncctl('trace', 'skus', 'SP00002')).toMatchObject(done(/refused .*单位不存在/));
    expect(await syncctl('dismiss', 'skus', 'SP00002')).toMatchObject(done(/Dismissed 1 of 1/));

    for (const { id } of yxc.materials.all().slice(10)) yxc.materials.remove(id);
    const held = await syncctl('run', '--full', '--json');
    expect([held.code, JSON.parse(held.stdout).error.code]).toEqual([3, 'MASS_DELETE']);
    expect(await json('run', 'materials', '--allow-mass-delete', '20')).toMatchObject({ deleted: 20 });

    const signIns = yxc.requests.filter(({ url }) => url.pathname.endsWith('kingdee_auth_token'));
    expect(signIns).toHaveLength(1);
    expect(readFileSync(join(folder, 'sync.db'), 'latin1')).not.toContain(yxc.credentials.clientSecret);
  });

  test('pauses, resumes and starts, and shows progress on a terminal', async () => {
    const { variables, folder, launch, syncctl } = await setUp('schedules');
    await syncctl('pause', 'skus');
    // `script` gives the program a terminal.
    const shown = await start(variables, folder, 'script', '-qec', `${program} run`, '/dev/null').ended;
    expect(shown).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/materials: read 30[\s\S]*skus +skipped/),
    });
    expect(await syncctl('status', '--check')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/skus +warning, paused/),
    });
    await syncctl('resume', 'skus');

    const { child, ended } = launch('start');
    for (let heard = ''; !heard.includes('delivered 30'); ) heard += await once(child.stderr, 'data');
    child.kill('SIGTERM');
    expect(await ended).toMatchObject(done(/Stopped/));
  });

  test('names a mistake and its cure, and exits with 2', async () => {
    const { syncctl } = await setUp('mistakes');
    const mistakes = [
      [['staus'], /Did you mean status/],
      [['trace', 'materails', '1'], /Did you mean materials/],
      [['run', '--since', '2027-01-01'], /with its zone/],
      [['status', '--config', 'nowhere.ts'], /does not exist/],
    ];
    for (const [args, words] of mistakes)
      expect(await syncctl(...args)).toMatchObject({
        code: 2,
        stdout: '',
        stderr: expect.stringMatching(words),
      });
  });
}
