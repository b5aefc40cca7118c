import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { compiler, expectReadmeProgramToWork, useFolders } from './projects.ts';
import { pnpm, run } from './run.ts';

const { source, project } = useFolders();
const names = ['core', 'kingdee-yxc', 'sink-jushuitan', 'sink-sqlite'];

test("pnpm builds the packages from a git URL, and the README's program runs", {
  timeout: 600_000,
}, async () => {
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  await run(source, 'git', ...author, 'commit', '--no-gpg-sign', '--no-verify', '-m', 'Working tree');
  const url = `git+${pathToFileURL(source)}`;
  const allowed = names.map((name) => `  '@sync/${name}@${url}': true\n`);
  writeFileSync(
    join(project, 'pnpm-workspace.yaml'),
    `allowBuilds:\n  '@photostructure/sqlite': false\n${allowed.join('')}`,
  );

  await pnpm(project, 'add', ...names.map((name) => `${url}#path:/packages/${name}`), ...compiler);

  await expectReadmeProgramToWork(project);
});
