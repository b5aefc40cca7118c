import { type Column, codeOf, type Driver, type Statement, splitRows, type Trouble } from '@sync/sql';
import { MysqlAdapter, MysqlIntrospector, MysqlQueryCompiler } from 'kysely';
import { connect, isRunning } from './connection.ts';
import { type PromisePool, settingsOf } from './pool.ts';

const TROUBLES: Record<string, Trouble> = {
  ER_LOCK_DEADLOCK: 'conflict',
  ER_LOCK_WAIT_TIMEOUT: 'lock-timeout',
  ER_NO_SUCH_TABLE: 'missing-table',
};

// At three bytes a character, within the 4 MB that is the lowest max_allowed_packet in common use.
const LIMITS = { rows: 2000, cells: 20_000, characters: 1_000_000 };

// Text travels as UTF-8 bytes, so the pool's character set never touches it. Before 3.23, mysql2 does not say
// that they are bytes.
const TEXT = 'convert(cast(? as binary) using utf8mb4)';

// Anything else is written out, because mysql2 would send a number as a double.
const isText = (value: unknown) => typeof value === 'string';

class Compiler extends MysqlQueryCompiler {
  protected override appendValue(value: unknown): void {
    if (isText(value)) super.appendValue(value);
    else this.appendImmediateValue(value);
  }

  protected override getCurrentParameterPlaceholder(): string {
    return TEXT;
  }
}

const rows = (columns: readonly Column[]): Statement[] =>
  splitRows(columns, LIMITS).map(([start, end]) => {
    const parameters: string[] = [];
    const tuples: string[] = [];
    for (let row = start; row < end; row++) {
      const cells = columns.map((column) =>
        'constant' in column ? column.constant : (column.values[row] ?? null),
      );
      parameters.push(...cells.filter(isText));
      tuples.push(`(${cells.map((cell) => (isText(cell) ? TEXT : String(cell)))})`);
    }
    return { sql: `values ${tuples}`, parameters };
  });

/** Talks to MySQL or MariaDB through the host's pool. */
export const mysqlDriver = (pool: PromisePool, timeoutMs: number): Driver => ({
  name: 'MySQL',
  kysely: {
    createAdapter: () => new MysqlAdapter(),
    createQueryCompiler: () => new Compiler(),
    createIntrospector: (db) => new MysqlIntrospector(db),
  },
  server: { timeoutMs, isRunning: (start) => isRunning(pool, timeoutMs, start) },
  connect: (stallMs, wait) => connect(pool, { timeoutMs, stallMs, wait }),
  // A stricter level locks the gaps between rows, and with them other datasets' writers.
  begin: () => ['set transaction isolation level read committed', 'start transaction'],
  rows,
  passwords: () => [settingsOf(pool).password],
  diagnose: (error) => TROUBLES[codeOf(error)],
  close: async () => {},
});
