import { afterAll, onTestFinished } from 'vitest';
import { createDatabase, type DatabaseKind, openStore } from './databases.ts';
import { isAvailable, settingFor } from './programs.ts';
import type { ServerKind } from './recipes.ts';
import { type Server, startServer } from './server.ts';

// This file is for vitest. Scripts import ./server.ts and ./databases.ts, which need no test framework.
export { connect, type DatabaseKind, databaseKinds, openStore, query } from './databases.ts';
export { chromiumPath, isAvailable, isInstalled } from './programs.ts';
export { type Server, startServer } from './server.ts';

/**
 * A server for this test file or `describe` block, started by the first `url()` and stopped after the last test.
 * If the environment names a server, that one is used. Guard the tests with `describe.runIf(server.available)`.
 */
export function useServer(kind: ServerKind) {
  let started: Promise<Server> | undefined;
  afterAll(async () => (await started)?.stop());
  return {
    available: isAvailable(kind),
    async url(): Promise<string> {
      const given = settingFor(kind);
      if (given) return given;
      started ??= startServer(kind);
      return (await started).url;
    },
  };
}

/** Like {@link useServer}, for tests that want empty databases. */
export function useDatabases(kind: DatabaseKind) {
  const drops: (() => Promise<unknown>)[] = [];
  const server = kind === 'sqlite' ? undefined : useServer(kind);
  // Hooks run last first, so this comes before the server stops. A server of our own goes with all it holds.
  afterAll(async () => {
    if (kind === 'sqlite' || settingFor(kind)) for (const drop of drops) await drop();
  });
  return {
    available: server?.available ?? true,
    /** The URL of a new database, made `with` any clauses of `create database`, or the path for a new SQLite file. */
    async create({ with: clauses = '' } = {}): Promise<string> {
      const { url, drop } = await createDatabase(await server?.url(), clauses);
      drops.push(drop);
      return url;
    },
  };
}

/** A store on a pool of its own, both closed when the test ends. */
export function useStore(url: string, options?: Parameters<typeof openStore>[1]) {
  const { store, end } = openStore(url, options);
  onTestFinished(end);
  return store;
}
