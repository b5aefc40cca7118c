import { execFile } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../docs/markdown.ts';

// What pnpm sets for its scripts would lend the checkout's packages and programs to a project outside it.
const { NODE_PATH: _path, pnpm_config_verify_deps_before_run: _verify, ...inherited } = process.env;
inherited.PATH = inherited.PATH?.split(delimiter)
  .filter((folder) => !folder.startsWith(join(root, 'node_modules')))
  .join(delimiter);

/** Runs a command with these variables added, and gives its output. A failure's message holds all that it printed. */
export function runWith(variables: Record<string, string>) {
  return async (cwd: string, command: string, ...args: string[]): Promise<string> => {
    const options = { cwd, env: { ...inherited, ...variables }, maxBuffer: 2 ** 26 };
    const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stdout;
  };
}

export const run = runWith({});

/** Starts a command with these variables added, and gives it with a promise of how it ends. */
export function start(variables: Record<string, string>, cwd: string, command: string, ...args: string[]) {
  const running = promisify(execFile)(command, args, { cwd, env: { ...inherited, ...variables } });
  const ended = running.then(
    (output) => ({ code: 0, ...output }),
    ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
  );
  return { child: running.child, ended };
}

export const pnpm = (cwd: string, ...args: string[]) => run(cwd, 'npx', '--yes', 'pnpm', ...args);
