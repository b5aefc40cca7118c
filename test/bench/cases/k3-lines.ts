import { equal } from 'node:assert/strict';
import { defineStrategy } from '@sync/core';
import { createKingdeeCloud } from '@sync/kingdee-cloud';
import { withSync } from '../contenders/store.ts';
import type { Bench } from '../harness/bench.ts';
import { type Row, shown } from '../harness/table.ts';
import { timed } from '../harness/timed.ts';
import { type K3Site, k3Server, LINES_PER_BILL } from '../servers/k3.ts';

const FORM = 'PUR_PurchaseOrder';
const ENTRY = 'FPOOrderEntry_FEntryID';
const HEADER = { FBillNo: 'string', FDate: 'date', 'FSupplierId.FNumber': 'string' } as const;
const LINE = { 'FMaterialId.FNumber': 'string', FQty: 'decimal' } as const;

/** The baseline: pages of 2,000 rows by key, one after another, with `fetch`. Nothing is stored. */
export const oneStream = ({ site }: { site: K3Site }) =>
  timed(async () => {
    const call = (operation: string, json: unknown, headers = {}) =>
      fetch(`${site.baseUrl}/Kingdee.BOS.WebApi.ServicesStub.${operation}.common.kdsvc`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...headers },
        body: JSON.stringify(json),
      });
    const parameters = [site.accountId, site.username, site.password, 2052];
    const login = await call('AuthService.ValidateUser', { parameters });
    const cookie = login.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    const query = {
      FormId: FORM,
      FieldKeys: ['FID', ENTRY, ...Object.keys({ ...HEADER, ...LINE })].join(),
      OrderString: `FID ASC,${ENTRY} ASC`,
      Limit: 2000,
    };
    for (let lines = 0, FilterString = ''; ; ) {
      const data = { ...query, FilterString };
      const reply = await call(
        'DynamicFormService.ExecuteBillQuery',
        { data },
        { cookie: cookie.join('; ') },
      );
      const rows = (await reply.json()) as number[][];
      lines += rows.length;
      if (rows.length < query.Limit) return lines;
      const [bill, entry] = rows.at(-1) ?? [];
      FilterString = `(FID > ${bill} or (FID = ${bill} and ${ENTRY} > ${entry}))`;
    }
  });

export function loadOrders({ site, database }: { site: K3Site; database: string }) {
  const query = { form: FORM, key: 'FID', fields: HEADER, lines: { key: ENTRY, fields: LINE } };
  const orders = defineStrategy({ name: 'orders', source: createKingdeeCloud(site).billQuery(query) });
  return withSync(database, [orders], (sync) => timed(() => sync.run(orders)));
}

export default async function k3Lines(bench: Bench): Promise<Row[]> {
  const lines = bench.size(500_000, 5000);
  const { site } = await bench.serve(k3Server, { lines, latencyMs: 20, msPerRow: 0.05 });
  const round = async () => {
    const stream = await bench.run(oneStream, { site });
    const run = await bench.withDatabase('sqlite', (database) => bench.run(loadOrders, { site, database }));
    for (const count of [stream.result, run.result.created * LINES_PER_BILL]) equal(count, lines);
    return { stream, run };
  };
  const rounds = await bench.repeat(round, { most: 2 });
  const seconds = (side: 'run' | 'stream') => shown(rounds.map((round) => round[side].ms / 1000));
  return [
    {
      work: `K3, ${shown(lines)} lines, at 20 ms a request and 0.05 ms a row`,
      figures: rounds.map(({ stream, run }) => stream.ms / run.ms),
      unit: "× one stream's speed",
      must: { atLeast: 3 },
      detail: `${seconds('run')} s and ${shown(rounds.map(({ run }) => run.result.requests))} requests, into SQLite; one stream ${seconds('stream')} s, storing nothing`,
    },
  ];
}
