import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import {
  type Column,
  type Connection,
  codeOf,
  type Driver,
  type Statement,
  splitRows,
  valuesOf,
} from '@sync/sql';
import { SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import pLimit from 'p-limit';
import { SqliteThread } from './thread.ts';

const IN_MEMORY = ':memory:';

// Short statements are as fast as long ones, and are prepared once for all batches.
const LIMITS = { rows: 100, cells: 32_766, characters: Number.POSITIVE_INFINITY };

/** Cuts a range into hundreds, tens and ones. A statement for each length would hold megabytes, and cannot be freed. */
function inFewLengths([start, end]: [number, number]): [number, number][] {
  const length = [100, 10, 1].find((rows) => rows <= end - start);
  return length ? [[start, start + length], ...inFewLengths([start + length, end])] : [];
}

/** The library would bind it as 0, so it travels as the bytes of its text. Such a number is what `0.1 + 0.2 - 0.3` leaves. */
const isTiny = (cell: unknown) => typeof cell === 'number' && cell !== 0 && Math.abs(cell) < Number.EPSILON;
const packed = (cell: unknown) => (isTiny(cell) ? new TextEncoder().encode(String(cell)) : cell);
const unpacked = (name: string) => `iif(typeof(${name}) = 'blob', cast(${name} as real), ${name})`;

function rows(columns: readonly Column[]): Statement[] {
  const lists = valuesOf(columns);
  const constants = columns.flatMap((column) => ('constant' in column ? column.constant : []));
  let listed = 0;
  const selection = columns.map((column) => {
    if ('constant' in column) return '?';
    const name = `column${++listed}`;
    return column.values.some(isTiny) ? unpacked(name) : name;
  });
  const tuple = `(${lists.map(() => '?')})`;
  return splitRows(columns, LIMITS)
    .flatMap(inFewLengths)
    .map(([start, end]) => {
      const parameters: unknown[] = [...constants];
      for (let row = start; row < end; row++) for (const list of lists) parameters.push(packed(list[row]));
      // Without a `where`, SQLite would read a following `on conflict` as part of a join.
      return {
        sql: `select ${selection} from (values ${Array(end - start).fill(tuple)}) where true`,
        parameters,
      };
    });
}

/** Talks to the SQLite file at `path`, which it opens on first use. */
export function sqliteDriver(path: string): Driver {
  // SQLite would read a name that starts with "file:" as a URL.
  const file = path === IN_MEMORY ? path : resolve(path);
  const inTurn = pLimit(1);
  let thread: SqliteThread | undefined;

  async function open(): Promise<SqliteThread> {
    if (thread && !thread.failed) return thread;
    await mkdir(dirname(file), { recursive: true });
    thread = new SqliteThread(file);
    return thread;
  }

  async function close(): Promise<void> {
    await thread?.close();
    thread = undefined;
  }

  return {
    name: 'SQLite',
    kysely: {
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
    connect: () =>
      new Promise<Connection>((lend, reject) => {
        inTurn(async () => {
          const opened = await open();
          const broken = await new Promise((giveBack) =>
            lend({
              run: (statements) => opened.run(statements),
              release: async (broken) => giveBack(broken),
            }),
          );
          if (broken) await close();
        }).catch(reject);
      }),
    begin: () => ['begin immediate'],
    rows,
    diagnose(error) {
      if (/^SQLITE_(BUSY|PROTOCOL)/.test(codeOf(error))) return 'conflict';
      return String(error).includes('no such table') ? 'missing-table' : undefined;
    },
    close: () => inTurn(close),
  };
}
