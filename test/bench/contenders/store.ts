import { createSync, type Store, type Sync, type SyncOptions } from '@sync/core';

/** Loads only the driver that `database` needs, as a host would. */
export async function open(database: string): Promise<{ store: Store; end?(): Promise<void> }> {
  if (database.startsWith('postgres')) {
    const pool = new (await import('pg')).default.Pool({ connectionString: database, max: 8 });
    return { store: (await import('@sync/sink-postgres')).postgresStore({ pool }), end: () => pool.end() };
  }
  if (database.startsWith('mysql:')) {
    const pool = (await import('mysql2/promise')).default.createPool({ uri: database, connectionLimit: 8 });
    return { store: (await import('@sync/sink-mysql')).mysqlStore({ pool }), end: () => pool.end() };
  }
  return { store: (await import('@sync/sink-sqlite')).sqliteStore(database) };
}

/** Calls `work` with a sync whose store is the database at a URL, or the SQLite file at a path. */
export async function withSync<T>(
  database: string,
  strategies: SyncOptions['strategies'],
  work: (sync: Sync) => Promise<T>,
): Promise<T> {
  const { store, end } = await open(database);
  const sync = createSync({ store, strategies });
  try {
    return await work(sync);
  } finally {
    await sync.close();
    await end?.();
  }
}
