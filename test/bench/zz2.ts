import { createDatabase } from '../servers/databases.ts';
import { churned } from './wide/views.ts';
for (const server of [undefined, process.env.SYNC_TEST_POSTGRES_URL, process.env.SYNC_TEST_MYSQL_URL]) {
  let { url, drop } = await createDatabase(server);
  console.log(url, JSON.stringify(await churned({ database: url, size: 1000, runs: 100 })));
  await drop();
}
