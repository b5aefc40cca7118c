import type { Source } from '@sync/core';
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc } from '@sync/testing';
import { LATEST_COMMIT_MS } from '../world/ledger.ts';
import { HOUR } from '../world/world.ts';
import { type Erp, itemFrom, linesFor, type Row, type Site } from './erp.ts';

// The real adapters, through the real HTTP client, against the fake servers.

/** What a clock in Shanghai shows, down to the millisecond. */
const wallTime = (stamp: number) => new Date(stamp + 8 * HOUR).toISOString().slice(0, -1);

/** Materials: two lists sorted by name, whose rows carry no time. */
export function yxc({ world, network, pageSize, clockOffsetMs, ties }: Site): Erp {
  const { clock, random } = world;
  const quirks = {
    ties,
    bounds: random.pick(['inclusive', 'exclusive'] as const),
    pastLastPage: random.pick(['empty', 'repeat', 'error'] as const),
    missingDetail: random.pick(['error', 'vague-error', 'empty'] as const),
  };
  const detail = world.chance(0.1);
  world.log(() => JSON.stringify({ ...quirks, detail }));
  const fake = fakeYxc({
    clock,
    clockOffsetMs,
    quirks,
    materials: 0,
    rateLimit: false,
    seed: random.int(1, 1e9),
  });
  const reach = network.serve(fake, fake.expireTokens);

  return {
    put(item, stamp, isNew) {
      const { id, code: number, name, unit: help_code, revision } = item;
      const enable = Number(revision % 5 > 0);
      const fields = { number, name, help_code, remark: String(revision), enable, lines: linesFor(item) };
      if (isNew) fake.materials.add({ id, ...fields }, { stamp: new Date(stamp) });
      else fake.materials.edit(id, fields, { stamp: new Date(stamp) });
    },
    remove: (id) => fake.materials.remove(id),
    sourceFor: (process) =>
      createKingdeeYxc({ ...fake.options, ...reach(process) }).materials({ pageSize, detail }) as Source<Row>,
    itemOf: (row) => itemFrom(row.id, row.number, row.name, row.help_code, row.remark),
    linesField: 'lines',
    toleratedMs: LATEST_COMMIT_MS,
  };
}

/** Bills, paged by key with a row for each line, on the server's own time. */
export function k3({ world, network, pageSize, clockOffsetMs }: Site): Erp {
  const [form, entry] = ['SIM_Bill', 'FEntity_FEntryID'];
  const texts = { FBillNo: 'text', FName: 'text', FUnit: 'text' } as const;
  const fake = fakeKingdeeCloud({
    clock: world.clock,
    quirks: { clockOffsetMs, dateHeader: world.chance(0.5) },
    forms: {
      [form]: {
        key: 'FID',
        fields: { FID: 'number', ...texts, FRevision: 'number', FModifyDate: 'date' },
        lines: { key: entry, fields: { [entry]: 'number', FQty: 'number' } },
      },
    },
  });
  const reach = network.serve(fake, fake.dropSessions);
  const bills = fake.form(form);

  return {
    put(item, stamp, isNew) {
      const values = {
        FID: Number(item.id),
        FBillNo: item.code,
        FName: item.name,
        FUnit: item.unit,
        FRevision: item.revision,
        FModifyDate: wallTime(stamp),
        lines: linesFor(item).map(({ id, qty }) => ({ [entry]: Number(id), FQty: qty })),
      };
      if (isNew) bills.add(values, { stamp: values.FModifyDate });
      else bills.edit(values.FID, values);
    },
    remove: (id) => bills.remove(Number(id)),
    sourceFor: (process) =>
      createKingdeeCloud({ ...fake.options, ...reach(process) }).billQuery({
        form,
        key: 'FID',
        fields: { FBillNo: 'string', FName: 'string', FUnit: 'string', FRevision: 'integer' },
        lines: { key: entry, fields: { FQty: 'decimal' } },
        changedAt: 'FModifyDate',
        pageSize: 2 * pageSize,
      }),
    itemOf: (row) => itemFrom(row.FID, row.FBillNo, row.FName, row.FUnit, row.FRevision),
    linesField: 'lines',
    toleratedMs: LATEST_COMMIT_MS,
  };
}

/** Receipt notices, paged by number in an order that the client is not told. */
export function kapi({ world, network, pageSize, clockOffsetMs, ties }: Site): Erp {
  const { clock, random } = world;
  const quirks = {
    ties,
    clockOffsetMs,
    order: random.pick(['id', 'newest', 'modifytime', 'latest-change'] as const),
    bounds: random.pick(['inclusive', 'exclusive'] as const),
    newTokenVoidsOld: world.chance(0.5),
  };
  world.log(() => JSON.stringify(quirks));
  const fake = fakeKingdeeKapi({
    clock,
    quirks,
    receiptNotices: 0,
    rateLimit: false,
    seed: random.int(1, 1e9),
  });
  const reach = network.serve(fake, fake.expireTokens);

  return {
    put(item, stamp, isNew) {
      const values = {
        id: item.id,
        billno: item.code,
        comment: item.name,
        supplier_number: item.unit,
        paymode: String(item.revision),
        modifytime: wallTime(stamp).slice(0, -4).replace('T', ' '),
        billentry: linesFor(item).map(({ id, qty }) => ({ id, material_number: 'M', qty: String(qty) })),
      };
      if (isNew) fake.receiptNotices.add(values, values.modifytime);
      else fake.receiptNotices.edit(item.id, values);
    },
    remove: (id) => fake.receiptNotices.remove(id),
    sourceFor: (process) =>
      createKingdeeKapi({ ...fake.options, ...reach(process) }).receiptNotices({ pageSize }) as Source<Row>,
    itemOf: (row) => itemFrom(row.id, row.billno, row.comment, row.supplier_number, row.paymode),
    linesField: 'billentry',
    toleratedMs: LATEST_COMMIT_MS,
  };
}
