import { randomUUID } from 'node:crypto';
import { redact } from '@sync/core';
import pRetry from 'p-retry';
import { waitFor } from './deadline.ts';
import { type Connection, codeOf, type Driver, plain } from './driver.ts';
import { Pipeline } from './pipeline.ts';
import { Session } from './session.ts';

const SHORTEST_STALL_MS = 5000;
const LONGEST_STALL_MS = 30_000;

export interface TransactionOptions {
  /**
   * How long a server keeps the transaction, and its locks, while this process is silent. It waits a second longer
   * than that for the locks of others. It is kept between 5 and 30 seconds.
   */
  stallMs?: number;
  /** Statements to run first. */
  settings?: readonly string[];
  /** For work that grows with a table, such as building an index: no deadline while the server is seen to be at it. */
  patient?: boolean;
}

type Work<Tables, T> = (session: Session<Tables>) => Promise<T>;

/**
 * Runs work on one connection at a time, so a pool of one is enough as long as calls are not nested. Work that
 * meets a deadlock or a busy file is run again from its start. Errors are the database client's own.
 */
export class Database<Tables> {
  readonly driver: Driver;

  constructor(driver: Driver) {
    this.driver = driver;
  }

  /** Runs `work` outside a transaction. */
  session<T>(work: Work<Tables, T>): Promise<T> {
    return this.#retry(async () => {
      const connection = await this.#connect(this.stall(), false);
      return work(new Session(this.driver, new Pipeline(connection))).finally(() =>
        connection.release(false),
      );
    });
  }

  transaction<T>(
    work: Work<Tables, T>,
    { stallMs: wantedMs, settings = [], patient = false }: TransactionOptions = {},
  ): Promise<T> {
    const stallMs = this.stall(wantedMs);
    return this.#retry(async () => {
      const connection = await this.#connect(stallMs, patient);
      let broken = false;
      try {
        const pipeline = new Pipeline(connection);
        pipeline.queue([...this.driver.begin(stallMs), ...settings].map(plain));
        const result = await work(new Session(this.driver, pipeline));
        await pipeline.run([plain('commit')]);
        return result;
      } catch (error) {
        await connection.run([plain('rollback')]).catch(() => {
          broken = true;
        });
        throw error;
      } finally {
        await connection.release(broken);
      }
    });
  }

  /** Short of the deadline, so that a wait for a lock ends with the server's own account of it. */
  stall(wantedMs = LONGEST_STALL_MS): number {
    const beforeDeadline = (this.driver.server?.timeoutMs ?? Number.POSITIVE_INFINITY) - SHORTEST_STALL_MS;
    return Math.max(Math.min(wantedMs, LONGEST_STALL_MS, beforeDeadline), SHORTEST_STALL_MS);
  }

  async #connect(stallMs: number, patient: boolean): Promise<Connection> {
    const { server } = this.driver;
    if (!server) return this.driver.connect(stallMs, (answer) => answer);
    if (!patient) return this.driver.connect(stallMs, waitFor(server.timeoutMs));
    // The server is asked about this mark, not about the session, whose number a connection pooler would hide.
    const mark = `/* ${randomUUID()} */ `;
    const { run, release } = await this.driver.connect(
      stallMs,
      waitFor(server.timeoutMs, () => server.isRunning(mark)),
    );
    return {
      run: (statements) => run(statements.map(({ sql, parameters }) => ({ sql: mark + sql, parameters }))),
      release,
    };
  }

  #retry<T>(attempt: () => Promise<T>): Promise<T> {
    return pRetry(attempt, {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: 2,
      maxTimeout: 50,
      randomize: true,
      maxRetryTime: LONGEST_STALL_MS,
      shouldRetry: ({ error }) => this.driver.diagnose(error) === 'conflict',
    });
  }
}

/** A client's error in words. The error itself is never passed on: its other fields hold rows and settings. */
export function describeFailure(error: unknown, driver: Driver): string {
  const passwords = driver.passwords?.().filter((password) => typeof password === 'string') ?? [];
  const message = redact(error instanceof Error ? error.message : String(error), passwords);
  const code = codeOf(error);
  return message.includes(code) ? message : `${message} (${code})`.trim();
}
