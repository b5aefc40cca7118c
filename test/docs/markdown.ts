import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The pages of the manual, by their paths from the root. */
export const pages = [
  'README.md',
  'README.zh-CN.md',
  'CHANGELOG.md',
  'examples/README.md',
  ...readdirSync(join(root, 'packages')).map((name) => `packages/${name}/README.md`),
  ...readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.md'))
    .map((path) => `docs/${path}`),
];

const FENCE = /^ *```(\w*).*\n([\s\S]*?)^ *```$/gm;

const read = (page: string) => readFileSync(join(root, page), 'utf8');
const proseOf = (page: string) => read(page).replace(FENCE, '');

/** A page's TypeScript blocks, each with the number of the line that opens it. */
export function codeBlocks(page: string): { line: number; code: string }[] {
  return [...read(page).matchAll(FENCE)]
    .filter(([, language]) => language === 'ts')
    .map(({ 2: code = '', index, input }) => ({ line: input.slice(0, index).split('\n').length, code }));
}

/** The commands in a page's shell blocks, without their comments. */
export function commands(page: string): string[] {
  return [...read(page).matchAll(FENCE)]
    .filter(([, language]) => language === 'sh')
    .map(({ 2: code = '' }) => code.replace(/ +#.*/g, ''));
}

/** Where a page's links and images point, apart from other sites. */
export function relativeLinks(page: string): string[] {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/(?:\]\(|<img src=")([^)"\s]+)/g);
  return [...links].map(([, target = '']) => decodeURI(target)).filter((target) => !/^\w+:/.test(target));
}

/** The anchors that GitHub gives to a page's headings. */
export function anchors(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{Letter}\p{Number} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
