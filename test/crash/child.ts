// What the host processes that get killed share. Their parent is their source, and tells them when to run.

export async function openDatabase(url: string, name: string) {
  const table = { table: name, create: true, batchSize: 500 };
  if (url.startsWith('postgres')) {
    const { postgresStore, postgresTable } = await import('@sync/sink-postgres');
    const pool = new (await import('pg')).default.Pool({ connectionString: url });
    return { store: postgresStore({ pool }), sink: postgresTable({ pool, ...table }) };
  }
  if (url.startsWith('mysql:')) {
    const { mysqlStore, mysqlTable } = await import('@sync/sink-mysql');
    const pool = (await import('mysql2/promise')).default.createPool(url);
    return { store: mysqlStore({ pool }), sink: mysqlTable({ pool, ...table }) };
  }
  const { sqliteStore, sqliteTable } = await import('@sync/sink-sqlite');
  return { store: sqliteStore(url), sink: sqliteTable({ path: url, ...table }) };
}

export const tell = (type: string, details: object) => process.send?.({ type, ...details });
const answers = new Map();
let asked = 0;
export const ask = <T>(type: string, details: object) =>
  new Promise<T>((resolve) => {
    answers.set(++asked, resolve);
    tell(type, { ...details, ticket: asked });
  });

/** Runs whenever the parent says so, with the clock put forward, and tells it the report. */
export function listen(run: (aheadMs: number) => Promise<unknown>): void {
  process.on('disconnect', () => process.exit());
  process.on('message', async (message: { ticket?: number; answer?: unknown; aheadMs: number }) => {
    if (message.ticket) return answers.get(message.ticket)(message.answer);
    tell('ended', { report: await run(message.aheadMs) });
  });
  tell('ready', {});
}
