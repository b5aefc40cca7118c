import { copyFileSync } from 'node:fs';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { bookSales } from '../../examples/fakes/sales.ts';
import { stockUp } from '../../examples/fakes/stock.ts';
import { TABLES } from '../../examples/jobs/sales-orders.ts';
import { query, useDatabases } from '../servers/index.ts';
import { useProject } from './programs.ts';

let log;
beforeEach(() => {
  log = vi.spyOn(console, 'dir').mockImplementation(() => {});
  return () => log.mockRestore();
});

const printed = () => log.mock.calls.map(([value]) => value);
const numberOf = (id) => `JST-OUT-${id}`;

/** A project for the shipments recipe, with ways to ship and to see K3's sales deliveries. */
async function trading() {
  const project = await useProject();
  const { cloud, jushuitan } = project.fakes;
  cloud.form('BD_MATERIAL').add({ FNumber: 'SP00001' });
  jushuitan.returns.add({ items: [{ sku_id: 'SP00001', qty: 1, sale_price: '9.90' }] });
  const bills = () => cloud.form('SAL_OUTSTOCK').records.filter(({ FBillNo }) => FBillNo.startsWith('JST-'));
  return {
    ...project,
    open: (edits) => project.open('shipments', { '2027-01-01': '2020-01-01', ...edits }),
    ship: () => jushuitan.outbound.add({ items: [{ sku_id: 'SP00001', qty: 2, sale_price: '9.90' }] }).io_id,
    bills,
    posted: () => bills().map(({ FBillNo }) => FBillNo),
  };
}

test.each([
  ['currencies', 'currencies'],
  ['materials', 'skus'],
  ['auxiliary-data', 'shops'],
  ['item-master', 'items'],
  ['receipt-notices', 'receipts'],
  ['daily-sales', 'daily_sales', bookSales],
  ['stock-levels', 'levels', stockUp],
])('the program of %s runs with the variables that it names', async (recipe, last, prepare) => {
  const { fakes, open } = await useProject();
  const sync = await open(recipe, prepare && { '2027-01-01': prepare(fakes) });

  const reports = await sync.runAll();

  const { status, created, delivered } = reports.find(({ strategy }) => strategy === last);
  expect([status, created > 0]).toEqual(['succeeded', true]);
  expect(delivered > 0).toBe(['skus', 'daily_sales', 'levels'].includes(last));
});

test.each([
  ['shipments', 'deliveries'],
  ['daily-sales', 'daily_sales'],
])(
  '%s posts one bill to the fakes that the manual starts, and sets aside the Tmall shop',
  async (recipe, last) => {
    const { load, open } = await useProject();
    const edits = { 'const servers': 'export const servers', 'console.log(': 'export const script = (' };
    const { servers, script } = await load('README', edits);
    for (const server of servers) onTestFinished(() => server.close());
    for (const [, name, value] of script.matchAll(/(\w+)=(\S+)/g)) vi.stubEnv(name, value);
    const sync = await open(recipe);

    const reports = await sync.runAll();

    expect(reports.find(({ strategy }) => strategy === last)).toMatchObject({ delivered: 1 });
    expect(await sync.rejectedRecords(last)).toMatchObject([
      { reason: expect.stringMatching(/price is blank/i) },
    ]);
  },
);

test('going live posts nothing that shipped before the baseline, unless it is named', async () => {
  const { load, open, ship, posted } = await trading();
  const [{ rehearse, takeOver }, sync] = [await load('go-live'), await open()];
  const old = ship();

  await rehearse(sync);
  expect(printed()[0]).toMatchObject({ toSend: 1, changes: [{ after: { FBillNo: numberOf(old) } }] });
  const between = ship();
  await takeOver(sync);
  await sync.runAll();
  expect(posted()).toEqual([]);

  const later = ship();
  await sync.runAll();
  expect(posted()).toEqual([numberOf(later)]);

  await sync.retry('deliveries', [numberOf(between)]);
  expect(posted()).toEqual([later, between].map(numberOf));
});

describe('changing a mapping', () => {
  test('sends what differs, and stops at deletes that were not expected', async () => {
    const { fakes, load, open } = await useProject();
    const { applyMapping } = await load('change-a-mapping');
    const items = () =>
      fakes.jushuitan.items
        .all()
        .filter(({ enabled }) => enabled === 1)
        .map(({ sku_id, name }) => `${sku_id} ${name}`);
    const deploy = (edits) => open('materials', edits);
    await (await deploy()).runAll();
    const before = items();

    const recoded = await deploy({ 'sku_id: m.number': "sku_id: 'K' + m.number" });
    await expect(applyMapping(recoded, 'skus')).rejects.toThrow('5 would be deleted');
    expect(await recoded.run('skus')).toMatchObject({ status: 'skipped' });
    expect(items()).toEqual(before);

    await applyMapping(recoded, 'skus', 5);
    expect(items()).toEqual(before.map((item) => `K${item}`));

    await applyMapping(await deploy(), 'skus', 5);
    expect(items()).toEqual(before);
  });

  test('of a table leaves audited bills as they are, and gives later ones the new code', async () => {
    const { load, open, ship, bills } = await trading();
    const { applyMapping } = await load('change-a-mapping');
    ship();
    await (await open()).runAll();

    const sync = await open({ "11: 'CUST00001'": "11: 'CUST00002'" });
    const alerts = [];
    sync.on('alert', ({ strategy, kind, status }) => status === 'firing' && alerts.push([strategy, kind]));
    await sync.pause('deliveries');
    await sync.run('customers');
    await applyMapping(sync, 'deliveries');
    ship();
    await sync.runAll();

    expect(printed()).toMatchObject([{ updated: 1 }]);
    expect(bills().map((bill) => bill['FCustomerID.FNumber'])).toEqual(['CUST00001', 'CUST00002']);
    expect(alerts).toEqual(['deliveries', 'returns'].map((name) => [name, 'left-alone']));
  });
});

describe('restoring a backup', () => {
  /** Runs, takes a backup, does `meanwhile`, and recovers from that backup. */
  async function restoreAfter(meanwhile) {
    const project = await trading();
    const first = project.ship();
    let sync = await project.open();
    await sync.runAll();
    await sync.close();
    copyFileSync('sync.db', 'copy.db');
    sync = await project.open();
    const result = await meanwhile({ ...project, sync });
    await sync.close();
    copyFileSync('copy.db', 'sync.db');
    const { recover } = await project.load('restore-a-backup');
    const recovered = await recover(await project.open()).catch((error) => error);
    return { first, result, recovered, posted: project.posted() };
  }

  test('makes no bill twice, but makes again one that a person deleted, and misses a cancellation', async () => {
    const { first, result, recovered, posted } = await restoreAfter(async ({ fakes, sync, ship, bills }) => {
      const [kept, cancelled, deleted] = [ship(), ship(), ship()];
      await sync.runAll();
      fakes.jushuitan.outbound.edit(cancelled, { status: 'Cancelled' });
      fakes.cloud.form('SAL_OUTSTOCK').remove(bills().at(-1).FID);
      return [kept, cancelled, deleted];
    });

    expect(posted).toEqual([first, ...result].map(numberOf));
    expect(recovered).toEqual([]);
  });

  test.each([
    [10, 11, []],
    [11, 1, { code: 'MASS_WRITE' }],
  ])('forgets a later baseline of %i shipments, which leaves %i bills', async (count, bills, outcome) => {
    const { recovered, posted } = await restoreAfter(async ({ sync, ship }) => {
      Array.from({ length: count }, ship);
      await sync.run('shipped');
      await sync.baseline('deliveries');
    });

    expect(posted).toHaveLength(bills);
    expect(recovered).toMatchObject(outcome);
  });
});

describe('on PostgreSQL', () => {
  const databases = useDatabases('postgres');

  async function openOn(recipe, statements) {
    const url = await databases.create();
    for (const statement of statements) await query(url, statement);
    const { load } = await useProject();
    vi.stubEnv('DATABASE_URL', url);
    const { default: sync, pool } = await load(recipe, { 'const pool': 'export const pool' });
    onTestFinished(() => pool.end());
    return { sync, run: (statement) => query(url, statement) };
  }

  test.runIf(databases.available)("sales orders land in the example's tables", async () => {
    const { sync, run } = await openOn('sales-orders', TABLES);

    const { created } = await sync.run('orders');

    expect(created).toBeGreaterThan(0);
    expect(await run('select distinct order_id from order_lines')).toHaveLength(created);
  });

  test.runIf(databases.available)('a table is read exactly, then by its stamps, then in full', async () => {
    const { sync, run } = await openOn('own-table', [
      'create table prices (id bigint primary key, sku text, price numeric, valid_from date, updated_at timestamptz)',
      `insert into prices select 9007199254740990 + n, 'S' || n, 0.10, '2026-01-31', now() - interval '1 day'
       from generate_series(1, 2100) n`,
    ]);
    const prices = sync.dataset('prices');

    expect(await sync.run('prices')).toMatchObject({ created: 2100 });
    expect(await prices.getBy('sku', 'S3')).toEqual({
      id: '9007199254740993',
      sku: 'S3',
      price: '0.10',
      valid_from: '2026-01-31',
    });

    await run("update prices set price = 1, updated_at = now() where sku = 'S1'");
    await run("update prices set price = 2 where sku = 'S2'");
    await run("delete from prices where sku = 'S3'");
    expect(await sync.run('prices')).toMatchObject({ fetched: 1, updated: 1, deleted: 0 });
    expect(await sync.run('prices', { mode: 'full' })).toMatchObject({ updated: 1, deleted: 1 });
  });
});
