// Makes the kept stores of one format: `pnpm example test/store-format/make.ts 1`. A released format's are never made again.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDatabase, openStore, query } from '../servers/databases.ts';
import { findProgram } from '../servers/programs.ts';
import { startServer } from '../servers/server.ts';
import { hostAt, material } from './scenario.ts';

const format = Number(process.argv[2]);
const folder = join(import.meta.dirname, `format-${format}`);

const first = [material(1), material(2), material(3)];
const second = [
  material(1, { name: '内六角螺栓 😀' }),
  material(2),
  material(4, { name: 'unmappable' }),
  material(5, { price: null }),
  material(6, { unit: 'box' }),
  material(0, { number: 'SP2' }),
  material(8, { number: '' }),
  material(9, { name: 'unwanted' }),
];

async function fill(url: string): Promise<void> {
  for (const [hours, listed] of [first, second].entries()) {
    const { store, end } = openStore(url);
    const { sync } = hostAt(store, hours, listed, { records: true, outage: true });
    await sync.run('units');
    await sync.run('materials', { mode: 'full' });
    if (listed === second) {
      for (const name of ['numbered', 'keyed'])
        await assert.rejects(sync.run(name), { code: 'SOURCE_FAILED' });
    }
    await sync.close();
    await end();
  }
  const [{ version }] = await query(url, 'select max(version) as version from sync_format');
  assert.equal(Number(version), format, `Give the number of the format that this code writes: ${version}.`);
  mkdirSync(folder, { recursive: true });
}

const output = (program: string, ...args: string[]) =>
  execFileSync(findProgram(program) ?? program, args, { encoding: 'utf8' });

const dumpers = {
  postgres: (url: URL) => output('pg_dump', '--no-owner', '--no-privileges', '--inserts', url.href),
  mysql: ({ hostname, port, pathname }: URL) =>
    output(
      'mariadb-dump',
      '--no-defaults',
      `-h${hostname}`,
      `-P${port}`,
      '-uroot',
      '--hex-blob',
      '--skip-comments',
      pathname.slice(1),
    ).replaceAll(`\`${pathname.slice(1)}\`.`, ''),
};

const file = await createDatabase();
await fill(file.url);
rmSync(join(folder, 'sqlite.db'), { force: true });
await query(file.url, `vacuum into '${join(folder, 'sqlite.db').replaceAll("'", "''")}'`);
await file.drop();

for (const kind of ['postgres', 'mysql'] as const) {
  const server = await startServer(kind);
  const { url } = await createDatabase(server.url);
  await fill(url);
  // Without comments, commands for the database's own shell, or an owner of views, any client can load it.
  const dump = dumpers[kind](new URL(url)).replace(/^(--|\\|\/\*M!|\/\*!50013 DEFINER).*\n/gm, '');
  writeFileSync(join(folder, `${kind}.sql`), dump.replace(/\n{3,}/g, '\n\n').trimStart());
  await server.stop();
}
