import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codeBlocks, commands, root } from './markdown.ts';

const recipes = readdirSync(join(root, 'docs/recipes')).filter((name) => name.endsWith('.md'));
const codeOf = (page) => codeBlocks(page).map(({ code }) => code);

/** Code without what moving it into a function changes: comments, spacing and trailing commas. */
const bare = (code) =>
  code
    .replace(/(^| )\/\/ .*/gm, '')
    .replace(/\s+/g, '')
    .replace(/,(?=[)\]}])/g, '');

test.each([
  ['README.md', 'README.zh-CN.md'],
  ...recipes.map((name) => [`docs/recipes/${name}`, `docs/recipes/zh-CN/${name}`]),
])('%s has the same code and commands in Chinese', (english, chinese) => {
  expect(codeOf(english)).not.toEqual([]);
  expect(codeOf(chinese)).toEqual(codeOf(english));
  expect(commands(chinese)).toEqual(commands(english));
});

test.each(readdirSync(join(root, 'examples/jobs')))('the recipe for %s has its strategies', (file) => {
  const example = bare(readFileSync(join(root, 'examples/jobs', file), 'utf8'));
  const [recipe] = codeOf(`docs/recipes/${file.replace('.ts', '.md')}`);

  const definitions = recipe
    // The example is given its database, so that it runs on all three.
    .replace('postgresTable({ pool, ...destination })', 'tableSink(destination)')
    .split(/^(?=[a-z])/m)
    .filter((statement) => /defineStrategy\(|lookup\(|table\(/.test(statement))
    .map((statement) => bare(statement.replace(/^const \w+ =/, '')));

  expect(definitions).not.toEqual([]);
  expect(definitions.filter((definition) => !example.includes(definition))).toEqual([]);
});
