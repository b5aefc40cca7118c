import type { Dialect, QueryResult } from 'kysely';
import type { Wait } from './deadline.ts';

export interface Statement {
  readonly sql: string;
  readonly parameters: readonly unknown[];
}

/** A connection on loan. Numbers in its rows may come as numbers, bigints or text. */
export interface Connection {
  /** Runs the statements in order, up to the first that fails, and gives the last one's result. */
  run(statements: readonly Statement[]): Promise<QueryResult<unknown>>;
  /** Gives the connection back as it was found, or ends it if it is broken. Never rejects. */
  release(broken: boolean): Promise<void>;
}

export type Cell = string | number | bigint | boolean | null;

/** One column of a bulk insert. */
export type Column =
  /** `type` is what PostgreSQL casts the values to, from text; the other databases need no telling. */
  | { name: string; values: readonly Cell[]; type?: string }
  /** One whole number for every row. */
  | { name: string; constant: number };

/** The failures that call for something other than giving up. */
export type Trouble = 'conflict' | 'lock-timeout' | 'missing-table';

/** How to talk to one kind of database. */
export interface Driver {
  /** The database's name, for messages. */
  readonly name: string;
  readonly kysely: Omit<Dialect, 'createDriver'>;
  /** For a database that is reached over a network, which may go silent. */
  readonly server?: {
    timeoutMs: number;
    /** Asks, on a connection outside the pool, whether it is running a statement that starts with this text. */
    isRunning(start: string): Promise<boolean>;
  };
  /** Every answer that comes over a network is awaited through `wait`. */
  connect(stallMs: number, wait: Wait): Promise<Connection>;
  /** The statements that open a write transaction. */
  begin(stallMs: number): string[];
  /** The rows as sources for `insert into t (…) …`, each within the database's limits. */
  rows(columns: readonly Column[]): Statement[];
  /** The store's writes, which do not depend on each other, in fewer round trips. */
  together?(writes: readonly Statement[]): Statement[];
  /** What the pool signs in with, which no message may show. */
  passwords?(): unknown[];
  /** A `conflict` is tried again. */
  diagnose(error: unknown): Trouble | undefined;
  /** Releases what the driver opened. It may be used again afterwards. */
  close(): Promise<void>;
}

/** A statement with no parameters. */
export const plain = (sql: string): Statement => ({ sql, parameters: [] });

/** The code that a database client put on its error. */
export const codeOf = (error: unknown): string => String(Object(error).code ?? '');
