import { objectOption } from '@sync/core';
import type { Lender } from '@sync/sql';

type ErrorListener = (error: Error) => void;

export interface QueryReply {
  rows: unknown[];
  rowCount: number | null;
}

/** The part of a `pg` client that is used. */
export interface PostgresClient {
  on(event: 'error', listener: ErrorListener): unknown;
  removeListener(event: 'error', listener: ErrorListener): unknown;
  query(query: {
    text: string;
    values: unknown[];
    types: { getTypeParser(): (text: string) => string };
  }): Promise<QueryReply | QueryReply[]>;
  release(destroy?: boolean): void;
  binary?: boolean;
}

/** The part of a `pg` pool that is used. */
export interface PostgresPool {
  connect(): Promise<PostgresClient>;
  on(event: 'error', listener: ErrorListener): unknown;
  on(event: 'acquire', listener: (client: PostgresClient) => void): unknown;
  removeListener(event: 'error', listener: ErrorListener): unknown;
  removeListener(event: 'acquire', listener: (client: PostgresClient) => void): unknown;
  listeners(event: 'error'): object[];
  readonly totalCount: number;
}

const EXPECTED = 'a pg Pool, as made by new pg.Pool({ connectionString })';

// A pg Client has connect() too, but cannot lend connections.
export const poolOption = objectOption<PostgresPool>(['connect', 'on'], EXPECTED).refine(
  (pool) => 'totalCount' in Object(pool),
  `expected ${EXPECTED}`,
);

/** How the pool connects. A client that is never connected resolves that from a URL, settings and defaults. */
export function settingsOf(pool: PostgresPool): Record<string, string | undefined> {
  const { Client, options } = Object(pool);
  try {
    // A client calls its `stream` factory at once, and a cloud connector's opens a socket. A spread hides the password.
    return new Client({ ...options, password: options.password, stream: undefined }).connectionParameters;
  } catch {
    // Settings that cannot be read fail each connection too, which says why.
    return {};
  }
}

/** A new pool of one connection, to the same server. */
export function poolLike(pool: PostgresPool): PostgresPool & { end(): unknown } {
  const { constructor: Pool, options } = Object(pool);
  return new Pool({ ...options, password: options.password, min: 0, max: 1 });
}

export const socketOf = (client: object): { destroy(): void } => Object(client).connection.stream;

export const lenderOf = (pool: PostgresPool): Lender<PostgresClient> => ({
  lend: () => pool.connect(),
  giveBack: (client) => client.release(),
  // pg has no public way to these.
  connecting: () =>
    (Object(pool)._clients ?? []).filter((client: object) => Object(client)._connecting).map(socketOf),
});
