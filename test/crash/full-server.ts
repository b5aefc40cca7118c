import { spawnSync } from 'node:child_process';
import { query } from '../servers/databases.ts';
import { type Server, unprivileged } from '../servers/server.ts';

const ROOM_BYTES = 1_000_000;

/** Limits the size of the files that PostgreSQL's sessions write, and through their parent, of those to come. */
async function limitFiles(url: string, bytes: number | 'unlimited'): Promise<void> {
  const processes = await query(
    url,
    `select pid from pg_stat_activity where backend_type = 'client backend' and pid <> pg_backend_pid()
      union select split_part(pg_read_file('postmaster.pid'), chr(10), 1)::integer`,
  );
  for (const { pid } of processes)
    spawnSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`], unprivileged());
}

/**
 * How to run a server out of space with no privileges. After `fill` it has a few megabytes at most, and after `free`
 * all it needs. Its log keeps its room, since a server that cannot write that stops, as in a crash.
 */
export const fullServers = {
  postgres: {
    // Each file of the log stays below the limit.
    flags: { setUp: ['--wal-segsize=1'] },
    refusal: /could not extend file/,
    async fill(url: string) {
      const [{ bytes }] = await query(url, 'select max(pg_relation_size(oid)) as bytes from pg_class');
      await limitFiles(url, Number(bytes) + ROOM_BYTES);
    },
    free: (server: Server) => limitFiles(server.url, 'unlimited'),
  },
  mysql: {
    // All tables share one file, which soon stops growing.
    flags: { serve: ['--innodb-file-per-table=0', '--innodb-data-file-path=ibdata1:12M:autoextend:max:18M'] },
    refusal: /is full/,
    fill: async () => {},
    free: (server: Server) => server.restart([]),
  },
};
