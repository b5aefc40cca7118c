import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support.ts';

const PATIENT = { timeout: 55_000, interval: 200 };

/** Starts an example that listens on a free port. It inherits no variable, so it can find no real credentials. */
async function start(file, { args = [], env = {} } = {}) {
  const child = spawn(
    process.execPath,
    ['--conditions=@sync/source', '--import', 'tsx', `examples/${file}`, ...args],
    {
      cwd: join(import.meta.dirname, '../..'),
      env: { PORT: '0', ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  let printed = '';
  child.stdout.on('data', (text) => {
    printed += text;
  });
  const origin = await vi.waitUntil(() => printed.match(/http:\/\/127\.0\.0\.1:\d+(?=\/)/)?.[0], PATIENT);
  /** Sends SIGTERM, and gives the exit code and the signal that killed it, if one did. */
  const stop = () => child.kill('SIGTERM') && once(child, 'exit');
  return { origin, stop };
}

test('the service answers look-ups, shows the dashboard, and ends by itself on SIGTERM', async () => {
  const { origin, stop } = await start('service.ts', { env: { SERVICE_PASSWORD: 'pw' } });
  const get = (path, password = 'pw') =>
    fetch(origin + path, { headers: { authorization: `Basic ${btoa(`admin:${password}`)}` } });
  await expect
    .poll(async () => (await get('/items/SP00012')).json(), PATIENT)
    .toMatchObject({ number: 'SP00012' });
  await expect.poll(async () => (await get('/sync')).text(), PATIENT).toContain('300 records');
  const refused = await Promise.all([
    get('/items/none'),
    get('/items/SP00012', 'wrong'),
    get('/sync', 'wrong'),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([404, 401, 401]);
  expect(await stop()).toEqual([0, null]);
});

test('the service ends by itself if it is stopped as soon as it starts', async () => {
  expect(await (await start('service.ts')).stop()).toEqual([0, null]);
});

test('Prometheus can scrape the metrics', async () => {
  const { origin, stop } = await start('prometheus.ts');
  const scrape = async () => (await fetch(`${origin}/metrics`)).text();
  await expect
    .poll(scrape, PATIENT)
    .toMatch(/^sync_records_total\{.*"items",sync_outcome="created".*\} 300$/m);
  const text = await scrape();
  expect(text).toMatch(/^sync_dataset_records\{.*sync_strategy="items".*\} 300$/m);
  expect(text).toMatch(/^sync_request_duration_count\{.*sync_strategy="items".*\} [1-9]/m);
  expect(text).toMatch(/^sync_last_success_timestamp\{.*sync_strategy="items".*\} \d{10}/m);
  expect(await stop()).toEqual([0, null]);
});

test('the demo, with --watch, shows a changing ERP until it is stopped', { timeout: 120_000 }, async () => {
  const args = ['--watch', '--port=0', `--folder=${scratchFolder()}`];
  const { origin, stop } = await start('demo/main.ts', { args });
  const notices = async () => {
    const page = await (await fetch(`${origin}/?strategy=receipts`)).text();
    return Number(/<dt>Records<\/dt><dd>(\d+)/.exec(page)?.[1]);
  };
  const before = await notices();
  await expect.poll(notices, PATIENT).toBeGreaterThan(before);
  expect(await stop()).toEqual([0, null]);
});
