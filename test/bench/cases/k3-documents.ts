import { equal } from 'node:assert/strict';
import { createSync, defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { createKingdeeCloud } from '@sync/kingdee-cloud';
import { type FakeRequest, fakeKingdeeCloud, virtualClock } from '@sync/testing';
import type { Bench } from '../harness/bench.ts';
import { type Row, shown } from '../harness/table.ts';

const FORM = 'SAL_OUTSTOCK';
const CALL_MS = 300;
const STEP_MS = 50;

/** A save that also submits and audits is three steps. Each bill that a query reads back is one, as is its one row. */
function latencyMs({ body }: FakeRequest): number {
  const { Model = [], Ids, IsAutoSubmitAndAudit } = JSON.parse(body).data ?? {};
  const steps = Ids ? Ids.split(',').length : [Model].flat().length * (IsAutoSubmitAndAudit ? 3 : 1);
  return CALL_MS + STEP_MS * steps;
}

/** Posts bills on a virtual clock: through a document sink, or by the usual loop, which checks nothing. */
export async function post({ count, byLoop }: { count: number; byLoop: boolean }) {
  const clock = virtualClock();
  const fake = fakeKingdeeCloud({ clock, latencyMs, msPerRow: STEP_MS, records: { [FORM]: 0 } });
  const k3 = createKingdeeCloud(fake.options);
  const bills = Array.from({ length: count }, (_, n) => ({
    FBillNo: `OUT-${n}`,
    FDate: '2026-03-02',
    FCustomerID: { FNumber: 'CUST00001' },
    FEntity: [{ FMaterialID: { FNumber: 'WL00001' }, FRealQty: n + 1, FTaxPrice: '9.90' }],
  }));

  async function loop() {
    for (const Model of bills)
      await k3.request({ operation: 'Save', form: FORM, data: { IsAutoSubmitAndAudit: true, Model } });
  }

  async function ours() {
    const strategy = defineStrategy({
      name: 'deliveries',
      source: fromRecords(() => bills, { key: (bill) => bill.FBillNo }),
      sink: k3.documentSink({ form: FORM, until: 'audited' }),
    });
    const sync = createSync({ store: memoryStore(), strategies: [strategy], clock });
    await sync.run(strategy, { allowMassWrite: count }).finally(() => sync.close());
  }

  const start = clock.now();
  await clock.run(byLoop ? loop() : ours());
  const statuses = fake.form(FORM).records.map((bill) => bill.FDocumentStatus);
  equal(statuses.join(''), 'C'.repeat(count));
  return { seconds: (clock.now() - start) / 1000, calls: fake.stats.requests };
}

export default async function k3Documents(bench: Bench): Promise<Row[]> {
  const count = bench.size(1000, 30);
  const loop = await bench.run(post, { count, byLoop: true });
  const ours = await bench.run(post, { count, byLoop: false });
  return [
    {
      work: `${shown(count)} K3 bills audited, at ${CALL_MS} ms a call and ${STEP_MS} ms a bill a step (virtual clock)`,
      figures: [ours.seconds / loop.seconds],
      unit: "× the loop's time",
      must: { atMost: 0.5 },
      detail: `${shown(ours.seconds)} s and ${shown(ours.calls)} calls, with two read-backs; loop ${shown(loop.seconds)} s and ${shown(loop.calls)} calls`,
    },
  ];
}
