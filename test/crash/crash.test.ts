import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createDatabase, databaseKinds, query } from '../servers/databases.ts';
import { isInstalled, startServer } from '../servers/index.ts';
import { bundle } from './bundle.ts';
import { smallDisk } from './disk.ts';
import { killTrial } from './kills.ts';
import { Trial } from './trial.ts';

const rows = 3000;
const slow = { timeout: 240_000 };

let writer: Awaited<ReturnType<typeof bundle>>;
beforeAll(async () => {
  writer = await bundle(new URL('./writer.ts', import.meta.url));
});
afterAll(() => writer.remove());

function startTrial(url) {
  const trial = new Trial({ program: writer.path, url, seed: 1, rows });
  onTestFinished(() => trial.end());
  return trial;
}

for (const kind of databaseKinds) {
  describe.runIf(kind === 'sqlite' || isInstalled(kind))(kind, () => {
    let server: Awaited<ReturnType<typeof startServer>> | undefined;
    beforeAll(async () => {
      if (kind !== 'sqlite') server = await startServer(kind);
    });
    afterAll(() => server?.stop());

    test(
      'a killed run is never seen in part, and the next process finishes it from its checkpoint',
      slow,
      async () => {
        const { url, drop } = await createDatabase(server?.url);
        onTestFinished(drop);
        const kills = await killTrial({ program: writer.path, url, seed: 7, rows });
        expect(kills.length).toBeGreaterThan(0);
      },
    );

    if (kind === 'sqlite') return;
    test(
      'a run outlives a crash of the server, in its read and in its delivery, on the same pool',
      slow,
      async () => {
        const trial = startTrial((await createDatabase(server.url)).url);
        const pid = await trial.writer.pid();
        const rounds = trial.rounds();
        for (const reached of [({ fetched }) => fetched.length > 2, ({ delivered }) => delivered > 0]) {
          const round = rounds.next().value;
          let crashed: Promise<unknown> | undefined;
          const broken = await trial.writer.run(round.aheadMs, (attempt) => {
            if (crashed || !reached(attempt)) return;
            // The writer stands still meanwhile, or it might finish before the server is gone.
            process.kill(pid, 'SIGSTOP');
            crashed = server.kill().finally(() => process.kill(pid, 'SIGCONT'));
          });
          expect(broken.report.error.code).toMatch(/^(STORE|SINK)_FAILED$/);
          await crashed;
          await server.restart();
          await trial.reader.findsOneOf([broken.published ? round.after : round.before]);
          await trial.finish(round, broken);
        }
        expect(await trial.writer.pid()).toBe(pid);
      },
    );
  });
}

test(
  'a full disk fails a run wherever it strikes, and the run goes on once there is room',
  slow,
  async () => {
    const disk = smallDisk();
    const path = join(disk.folder, 'sync.db');
    const trial = startTrial(path);
    const pid = await trial.writer.pid();
    const failures = [];
    for (const round of trial.rounds()) {
      let broken = { served: 0, fetched: [], delivered: 0, published: false };
      // Each attempt gets a little further. The first load is left alone, so that there is something to lose.
      for (let room = 50_000; round.before.length > 0 && room < 1_000_000; room *= 2) {
        // The log would otherwise hold room of its own.
        await query(path, 'pragma wal_checkpoint(truncate)');
        disk.leave(pid, room);
        broken = await trial.writer.run(round.aheadMs);
        await trial.reader.findsOneOf([round.before, round.after]);
        disk.leave(pid);
        if (broken.report.error) failures.push(broken.report.error);
      }
      await trial.finish(round, broken);
    }
    expect(failures.length).toBeGreaterThan(3);
    for (const { code, message } of failures)
      expect(`${code} ${message}`).toMatch(/^(STORE|SINK)_FAILED .*disk/);
    expect(await query(path, 'pragma integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  },
);
