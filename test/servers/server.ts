import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram, needs } from './programs.ts';
import { recipes, type ServerKind } from './recipes.ts';

/** A server of our own. It keeps its port and its files until `stop()`; Redis keeps nothing across a restart. */
export interface Server {
  url: string;
  /** Ends it without warning, as a crash does. */
  kill(): Promise<void>;
  /** Shuts it down, if it runs, and starts it again, with other flags if any are given. */
  restart(serveFlags?: string[]): Promise<void>;
  /** Ends it and removes its files. */
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Databases refuse to run as root. */
export function unprivileged(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a throwaway server on a free loopback port, with any further `flags`. It needs no test framework. */
export async function startServer(
  kind: ServerKind,
  flags: { setUp?: string[]; serve?: string[] } = {},
): Promise<Server> {
  const recipe = recipes[kind];
  const folder = mkdtempSync(join(tmpdir(), `sync-${kind}-`));
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  let port = 0;
  let running: ChildProcess | undefined;

  function command([name = '', ...args]: string[], more: string[] = []): [string, string[]] {
    const program = findProgram(name);
    if (!program) throw new Error(`${name} is missing: install the package ${needs[kind].debian}.`);
    return [program, [...args, ...more]];
  }

  const launch = (serveFlags = flags.serve) =>
    new Promise<void>((resolve, reject) => {
      let log = '';
      const child = spawn(...command(recipe.serve(folder, port), serveFlags), options);
      const read = (chunk: Buffer) => {
        log = log.slice(-4000) + chunk;
        if (recipe.ready.test(log)) resolve();
      };
      running = child;
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.on('error', reject).on('close', () => {
        running = undefined;
        reject(new Error(`${kind} did not start:\n${log}`));
      });
    });

  async function end(signal: NodeJS.Signals): Promise<void> {
    if (!running) return;
    running.kill(signal);
    await once(running, 'close');
  }

  // PostgreSQL's workers would outlive a SIGKILL of their parent. On SIGQUIT it ends them and leaves without saving.
  const crashSignal = kind === 'postgres' ? 'SIGQUIT' : 'SIGKILL';
  const cleanUp = () => {
    running?.kill(crashSignal);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once('exit', cleanUp);

  if (recipe.setUp) await promisify(execFile)(...command(recipe.setUp(folder), flags.setUp), options);
  port = await freePort();
  await launch();
  return {
    url: recipe.url(port),
    kill: () => end(crashSignal),
    restart: (serveFlags) => end(recipe.stopSignal).then(() => launch(serveFlags)),
    async stop() {
      await end(crashSignal);
      process.off('exit', cleanUp);
      cleanUp();
    },
  };
}
