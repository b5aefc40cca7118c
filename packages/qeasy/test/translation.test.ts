import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { describe, expect, test } from 'vitest';
import {
  auditedLines,
  billQuery,
  entries,
  materials,
  noOp,
  noticeRequest,
  notices,
  receiptLines,
} from './documents.ts';
import { erp } from './erp.ts';

describe('YXC', () => {
  test('reads every page, then only what changed, with details', async () => {
    const { yxc, define, stage } = erp();
    yxc.materials.addMany(200);
    const otherRequest = entries({ detailAPI: '/jdy/v2/bd/material_detail' });
    const strategy = define('yxc', { ...materials, otherRequest }, { target: noOp });
    const { records } = await stage(strategy);
    expect(records.filter((record) => 'price_entity' in record)).toHaveLength(230);
    const [id] = yxc.materials.ids();
    yxc.materials.rename(id, '新名字');
    const { report, dataset } = await stage(strategy);
    expect(report).toMatchObject({ mode: 'incremental', updated: 1 });
    expect(await dataset.getBy('number', records.find((record) => record.id === id).number)).toMatchObject({
      name: '新名字',
    });
  });

  test('flattens lines that only the detail has', async () => {
    const { define, stage } = erp();
    const bills = { api: '/jdy/v2/scm/sal_order', id: 'id' };
    const otherRequest = entries({ detailAPI: '/jdy/v2/scm/sal_order_detail' });
    const whole = await stage(define('yxc', { ...bills, otherRequest }, { name: 'whole' }));
    const { records } = await stage(define('yxc', { ...bills, otherRequest, beatFlat: ['material_entity'] }));
    const expected = whole.records.flatMap(({ id, material_entity }) =>
      material_entity.map(({ qty }) => [id, qty]),
    );
    expect(expected.length).toBeGreaterThan(whole.records.length);
    expect(records.map((line) => [line.id, line.material_entity_qty]).sort()).toEqual(expected.sort());
  });

  test('sends fixed parameters, and keys any list as the metadata says', async () => {
    const { yxc, define, stage } = erp();
    const [disabled] = yxc.customers.ids();
    yxc.customers.disable(disabled);
    const request = entries({ enable: '0', search: '' });
    const { records, dataset } = await stage(
      define('yxc', { api: '/jdy/v2/bd/customer', id: 'number', request }),
    );
    expect(records.map(({ id }) => id)).toContain(disabled);
    expect(records.length).toBeLessThan(yxc.customers.ids().length);
    expect(await dataset.get(records[0].number)).toEqual(records[0]);
    expect(yxc.requests.at(-1).url.searchParams.has('search')).toBe(false);
  });
});

describe('K3', () => {
  const { omissionRemedy, ...lines } = receiptLines;

  test('stages one record for each line, under the staged names', async () => {
    const { k3, define, stage } = erp();
    const { records, dataset } = await stage(define('k3', receiptLines));
    const [{ FBillNo, lines: sent }] = k3.form('PUR_ReceiveBill').records;
    const id = String(sent[0].FDetailEntity_FEntryID);
    expect(records).toHaveLength(90);
    expect(await dataset.get(id)).toEqual({
      FDetailEntity_FEntryID: id,
      FBillNo,
      material: sent[0]['FMaterialId.FNumber'],
    });
  });

  test('reads the older layout as the usual one, given its form', async () => {
    const { define, stage } = erp();
    const older = {
      api: 'ExecuteBillQuery',
      id: 'FDetailEntity_FEntryID',
      request: billQuery('', { FormId: null, FieldKeys: null, TopRowCount: '0' }),
      response: entries({ FDetailEntity_FEntryID: null, FBillNo: null, FMaterialId_FNumber: null }),
    };
    const usual = await stage(define('k3', receiptLines, { name: 'usual' }));
    const { records } = await stage(define('k3', older, { formId: 'PUR_ReceiveBill' }));
    expect(records).toEqual(
      usual.records.map(({ material, ...line }) => ({ ...line, FMaterialId_FNumber: material })),
    );
  });

  test('parts the window from the rest of the filter', async () => {
    const { k3, define, stage } = erp();
    const bills = k3.form('PUR_ReceiveBill');
    const [first, second] = bills.ids();
    bills.edit(first, { FBillNo: "it's (a and b" });
    bills.edit(second, { FBillNo: 'B', FModifyDate: k3.wallTime(3_600_000) });
    const since = "'{{LAST_SYNC_TIME|dateTime}}'";
    const filter = `(FModifyDate >= ${since} or FApproveDate>${since}) AND (FBillNo='it''s (a and b' or FBillNo='B') and FModifyDate<'{{CURRENT_TIME|datetime}}'`;
    const request = [...lines.request, ...entries({ FApproveDate: 'FApproveDate' })];
    const strategy = define('k3', { ...lines, request, otherRequest: billQuery(filter) });
    expect((await stage(strategy)).records).toHaveLength(6);
    bills.audit(second);
    expect((await stage(strategy)).report).toMatchObject({ mode: 'incremental', updated: 3 });
  });

  test('sets aside, rather than skips, rows that share the code in "id"', async () => {
    const { k3, define, stage } = erp();
    for (let copies = 0; copies < 2; copies++) k3.form('BD_MATERIAL').add({ FNumber: 'TWICE' });
    const source = { api: 'executeBillQuery', id: 'FNumber', request: entries({ FNumber: 'FNumber' }) };
    const { report } = await stage(define('k3', source, { formId: 'BD_MATERIAL' }));
    expect(report).toMatchObject({ fetched: 32, rejected: 1 });
  });
});

describe('kapi', () => {
  test('sends typed parameters beside the window, looking back as far as the metadata does', async () => {
    const { kapi, define, stage } = erp();
    const request = noticeRequest(
      { field: 'start_modifytime', value: '{{HOURE_AGO_2|datetime}}' },
      { field: 'billstatus', value: 'B,C', parser: { name: 'StringToArray', params: ',' } },
      { field: 'org', type: 'int', value: '1900000000000000001' },
      { field: 'istax', type: 'bool', value: 'true' },
    );
    const strategy = define('kapi', { ...notices, request });
    await stage(strategy);
    await stage(strategy);
    expect(kapi.queries.at(-1).filter).toEqual({
      start_modifytime: '2026-03-01 22:00:59',
      billstatus: ['B', 'C'],
      org: '1900000000000000001',
      istax: true,
    });
  });

  test('keys by the fields of a template, which cannot run together', async () => {
    const { kapi, define, stage } = erp();
    kapi.receiptNotices.add({ billno: 'A-B', comment: 'C' });
    kapi.receiptNotices.add({ billno: 'A', comment: 'B-C' });
    const { records, dataset } = await stage(
      define('kapi', { ...notices, id: '{{response.billno}}-{{comment}}' }),
    );
    expect(records).toHaveLength(32);
    expect(await dataset.get(['A', 'B-C'])).toMatchObject({ billno: 'A' });
  });

  test('flattens lines, and removes those of a bill that fails the condition or loses them', async () => {
    const { kapi, define, stage } = erp();
    const bills = kapi.receiptNotices;
    const idsIn = ({ records }) => records.map((line) => line.billentry_id).sort();
    const audited = () =>
      bills
        .all()
        .flatMap((bill) => (bill.billstatus === 'C' ? bill.billentry.map(({ id }) => id) : []))
        .sort();
    const strategy = define('kapi', auditedLines);
    expect(idsIn(await stage(strategy))).toEqual(audited());

    bills.edit(bills.ids()[0], { billstatus: 'A' });
    expect(idsIn(await stage(strategy))).toEqual(audited());

    const { id, billno, billentry } = bills
      .all()
      .find((bill) => bill.billstatus === 'C' && bill.billentry.length > 1);
    bills.edit(id, { billentry: billentry.slice(1) });
    const last = await stage(strategy, { mode: 'full' });
    expect(idsIn(last)).toEqual(audited());
    expect(await last.dataset.get([id, billentry[1].id])).toMatchObject({
      billno,
      billentry_qty: billentry[1].qty,
    });
  });

  test('keeps a flattened bill that has no lines, and lines that share an id', async () => {
    const { kapi, define, stage } = erp();
    kapi.receiptNotices.add({ billno: 'EMPTY', billentry: [] });
    kapi.receiptNotices.add({ billno: 'TWINS', billentry: [{ id: '1' }, { id: '1' }] });
    const { dataset } = await stage(define('kapi', { ...auditedLines, condition: [] }));
    expect(await dataset.findBy('billno', 'EMPTY')).toHaveLength(1);
    expect(await dataset.findBy('billno', 'TWINS')).toHaveLength(2);
  });
});

describe('the strategy', () => {
  test('runs in full again when its condition changes, and only then', async () => {
    const { define, stage } = erp();
    const only = (value) =>
      define('kapi', { ...notices, condition: [[{ field: 'billstatus', logic: 'like', value }]] });
    expect((await stage(only('B'))).records).toHaveLength(3);
    expect((await stage(only('B'))).report.mode).toBe('incremental');
    expect((await stage(only(''))).records).toHaveLength(30);
  });

  test.each([
    ['k3', receiptLines, '0 2,4 * * *', ['full', 'full', 'incremental']],
    ['kapi', { ...notices, request: [], crontab: '0 2,4 * * *' }, undefined, ['full', 'full']],
    ['kapi', notices, '1 1 1 1 1', []],
  ])('runs on its crontabs (%#)', async (api, source, crontab, modes) => {
    const { clock, store, define } = erp();
    const sync = createSync({ store, clock, strategies: [define(api, source, { crontab })] });
    sync.start();
    await clock.advance(5 * 3_600_000);
    const runs = (await sync.runs('imported')).toSorted((a, b) => a.startedAt - b.startedAt);
    await clock.run(sync.close());
    expect(runs.map(({ mode }) => mode)).toEqual(modes);
  });

  test('runs after its dependencies', async () => {
    const { clock, store, define } = erp();
    const first = defineStrategy({
      name: 'first',
      source: fromRecords(() => Promise.reject(new Error('down')), { key: String }),
    });
    const sync = createSync({
      store,
      clock,
      strategies: [define('kapi', notices, { dependsOn: [first] }), first],
    });
    const { reports } = await clock.run(sync.runAll().catch((error) => error));
    expect(reports.find(({ strategy }) => strategy === 'imported').status).toBe('skipped');
  });

  test('says what becomes of idCheck', () => {
    const { define } = erp();
    expect(define('yxc', materials).notes.join()).toContain('one record for each id');
    expect(define('k3', receiptLines).notes.join()).not.toContain('one record for each id');
  });
});
