import { fakeKingdeeCloud } from '@sync/testing';

export const LINES_PER_BILL = 5;

/** A K3 site of purchase orders, whose replies take longer the more rows they hold. */
export async function k3Server({ lines, ...pace }: { lines: number; latencyMs: number; msPerRow: number }) {
  const records = { PUR_PurchaseOrder: lines / LINES_PER_BILL };
  const fake = fakeKingdeeCloud({ records, linesPerBill: LINES_PER_BILL, ...pace });
  const { accountId, username, password } = fake.credentials;
  return { site: { baseUrl: `${(await fake.listen()).url}/K3Cloud`, accountId, username, password } };
}

export type K3Site = Awaited<ReturnType<typeof k3Server>>['site'];
