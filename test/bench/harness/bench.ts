import { createDatabase, type DatabaseKind, databaseKinds } from '../../servers/databases.ts';
import { isAvailable, settingFor } from '../../servers/programs.ts';
import { startServer } from '../../servers/server.ts';
import type { Launcher, Program } from './processes.ts';
import type { Row } from './table.ts';

export interface Settings {
  /** Tiny sizes and one repeat: it shows that the cases run, and no more. */
  quick: boolean;
  repeats: number;
  /** The databases to use, of those that the machine has. */
  databases: string[];
  /** Node's flags for each measured process, such as `--cpu-prof`. */
  nodeFlags: string[];
}

/** The default export of each file in `cases/`. */
export type Case = (bench: Bench) => Promise<Row[]>;

export type Bench = ReturnType<typeof createBench>;

/** What a case works with. `close` ends all that it started. */
export function createBench({ launch }: Launcher, { quick, repeats, databases, nodeFlags }: Settings) {
  const cleanUps: (() => unknown)[] = [];
  const serverUrls = new Map<DatabaseKind, string | undefined>([['sqlite', undefined]]);

  async function serverUrl(kind: DatabaseKind): Promise<string | undefined> {
    if (kind === 'sqlite' || serverUrls.has(kind)) return serverUrls.get(kind);
    const given = settingFor(kind);
    if (given) return given;
    const server = await startServer(kind);
    cleanUps.push(server.stop);
    serverUrls.set(kind, server.url);
    return server.url;
  }

  return {
    /** The full size, or the tiny one in quick mode. */
    size: (full: number, tiny: number) => (quick ? tiny : full),

    /** Those of `kinds` that were asked for and can be had. */
    databases: (kinds = databaseKinds) =>
      kinds.filter((kind) => databases.includes(kind) && (kind === 'sqlite' || isAvailable(kind))),

    /** Calls `work` with the URL of an empty database, or a path for a SQLite file, and then removes it. */
    async withDatabase<T>(kind: DatabaseKind, work: (url: string) => Promise<T>): Promise<T> {
      const { url, drop } = await createDatabase(await serverUrl(kind));
      return work(url).finally(drop);
    },

    /** Calls a program in a new process, which must then exit by itself. Adds its peak memory to the result. */
    async run<Input, Result>(program: Program<Input, Result>, input: Input, flags: string[] = []) {
      const { result, ended } = launch(program, input, [...nodeFlags, ...flags]);
      return (await Promise.all([result, ended]))[0];
    },

    /** Starts a server in a process that lasts until the case ends. */
    serve<Input, Result>(program: Program<Input, Result>, input: Input) {
      const { result, stop } = launch(program, input);
      cleanUps.push(stop);
      return result;
    },

    /** Repeats a round of all the contenders, so that they take turns and meet the same noise. */
    async repeat<T>(round: () => Promise<T>, { most = Number.POSITIVE_INFINITY } = {}): Promise<T[]> {
      const rounds: T[] = [];
      while (rounds.length < Math.min(quick ? 1 : repeats, most)) rounds.push(await round());
      return rounds;
    },

    async close(): Promise<void> {
      for (const cleanUp of cleanUps.reverse()) await cleanUp();
    },
  };
}
