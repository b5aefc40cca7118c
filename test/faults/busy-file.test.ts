import { expect, onTestFinished, test } from 'vitest';
import { sqliteDriver } from '../../packages/sink-sqlite/src/driver.ts';
import { createDatabase, query } from '../servers/databases.ts';

// Through the driver, since a store's retries would hide the fault for as long as the next collection takes.
test.each(['begin immediate', 'pragma journal_mode = wal'])(
  'a SQLite connection whose "%s" found the file busy can commit as soon as it is free',
  async (refused) => {
    const { url: path, drop } = await createDatabase();
    onTestFinished(drop);
    async function open() {
      const driver = sqliteDriver(path);
      const connection = await driver.connect(1000);
      onTestFinished(() => connection.release(false).then(driver.close));
      return (...statements) => connection.run(statements.map((sql) => ({ sql, parameters: [] })));
    }
    const [ours, theirs] = [await open(), await open()];
    await ours('create table items (id)');
    await theirs('begin immediate');
    await expect(ours(refused)).rejects.toMatchObject({ code: 'SQLITE_BUSY' });
    await theirs('commit');
    await ours('begin immediate', 'insert into items values (1)', 'commit');
    expect(await query(path, 'select id from items')).toEqual([{ id: 1 }]);
  },
);
