import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../packaging/run.ts';
import { scratchFolder } from '../support.ts';
import { anchors, codeBlocks, pages, relativeLinks, root } from './markdown.ts';
import { examples, sourceFiles } from './tsdoc.ts';

test('every TypeScript block and every TSDoc example compiles as a module of its own', {
  timeout: 300_000,
}, async () => {
  const folder = scratchFolder();
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module' }));
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ extends: join(root, 'tsconfig.base.json') }));
  const files = [
    ...pages.map((page) => [page, codeBlocks(page)]),
    ...sourceFiles.map((file) => [file, examples(file)]),
  ];
  for (const [page, blocks] of files) {
    mkdirSync(join(folder, page), { recursive: true });
    // The padding makes an error's line number that of the page.
    for (const { line, code } of blocks)
      writeFileSync(join(folder, page, `${line}.ts`), '\n'.repeat(line) + code);
  }

  expect(await run(folder, 'node', 'node_modules/typescript/bin/tsc')).toBe('');
});

test('every relative link leads to a file, and to a heading that it has', () => {
  const links = pages.flatMap((page) => relativeLinks(page).map((link) => ({ page, link })));

  const broken = links.filter(({ page, link }) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchors(target).includes(anchor));
  });

  expect(links).not.toEqual([]);
  expect(broken).toEqual([]);
});
