import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './markdown.ts';

/** The packages' source files, by their paths from the root. */
export const sourceFiles = readdirSync(join(root, 'packages')).flatMap((name) =>
  readdirSync(join(root, 'packages', name, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => `packages/${name}/src/${path}`),
);

// Up to the next tag, or to the end of the comment.
const EXAMPLE = /(?<=\* )@example\b([\s\S]*?)(?=^ *\* @|\*\/)/gm;

/** The code of each `@example` in a source file, with the number of lines before its tag. */
export function examples(file: string): { line: number; code: string }[] {
  return [...readFileSync(join(root, file), 'utf8').matchAll(EXAMPLE)].map(
    ({ 1: text = '', index, input }) => ({
      line: input.slice(0, index).split('\n').length - 1,
      code: text.replace(/^ *\* ?(```\w*)?/gm, ''),
    }),
  );
}
