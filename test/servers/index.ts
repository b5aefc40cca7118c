import { afterAll, inject, onTestFinished } from 'vitest';
import { createDatabase, type DatabaseKind, openStore } from './databases.ts';
import { borrowServer } from './lender.ts';
import { isAvailable, settingFor } from './programs.ts';
import type { ServerKind } from './recipes.ts';

// This file is for vitest. Scripts import ./server.ts and ./databases.ts, which need no test framework.
export { connect, type DatabaseKind, databaseKinds, openStore, query } from './databases.ts';
export { chromiumPath, isAvailable, isInstalled } from './programs.ts';
export { type Server, startServer } from './server.ts';

/**
 * A server that other test files use too, or the one that the environment names. Guard the tests with
 * `describe.runIf(server.available)`. A test that stops its server starts one of its own, with `startServer`.
 */
export function useServer(kind: ServerKind) {
  return {
    available: isAvailable(kind),
    url: async (): Promise<string> => settingFor(kind) ?? borrowServer(inject('lenderUrl'), kind),
  };
}

/** Like {@link useServer}, for tests that want empty databases. */
export function useDatabases(kind: DatabaseKind) {
  const drops: (() => Promise<unknown>)[] = [];
  const server = kind === 'sqlite' ? undefined : useServer(kind);
  // A server of our own goes with all it holds.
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
