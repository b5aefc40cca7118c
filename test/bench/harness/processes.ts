import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { compile } from './build.ts';

/** A function that a file of `cases/`, `contenders/` or `servers/` exports. Its input and result are JSON. */
export type Program<Input, Result> = (input: Input) => Promise<Result>;

const CHILD = 'harness/child.ts';

export const filesIn = (folder: string) =>
  readdirSync(new URL(`../${folder}/`, import.meta.url))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => `${folder}/${file}`);

export const load = (file: string) => import(new URL(`../${file}`, import.meta.url).href);

/** Compiles the benchmark, and gives the means to call any of its programs in a new process. */
export async function createLauncher() {
  const files = ['cases', 'wide', 'contenders', 'servers'].flatMap(filesIn);
  const built = await compile([CHILD, ...files]);
  const addresses = new Map<unknown, string[]>();
  for (const file of files) {
    for (const [name, value] of Object.entries(await load(file)))
      addresses.set(value, [built.pathOf(file), name]);
  }

  function launch<Input, Result>(program: Program<Input, Result>, input: Input, execArgv: string[] = []) {
    const address = addresses.get(program);
    if (!address) throw new Error(`Export ${program.name}, so that another process can call it.`);
    const child = fork(built.pathOf(CHILD), [...address, JSON.stringify(input)], { execArgv });
    const ended = once(child, 'close');
    const result = new Promise<Result & { peakMb: number }>((resolve, reject) => {
      child.once('message', resolve);
      ended.then(
        ([code, signal]) => reject(new Error(`${program.name} ended with ${signal ?? code}.`)),
        reject,
      );
    });
    return { result, ended, stop: () => child.kill() && ended };
  }

  return { launch, remove: built.remove };
}

export type Launcher = Awaited<ReturnType<typeof createLauncher>>;
