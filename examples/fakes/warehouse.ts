import { writeFile } from 'node:fs/promises';
import type { Fakes } from './servers.ts';

type Line = { material_number: string; qty: string };
type Row = { bill: string; sku: string; received: number };

/**
 * Books the fake ERP's receipt notices into a warehouse's spreadsheet and into the fake Jushuitan, with one mistake
 * of each kind. Gives the bill and item of each mistake.
 */
export async function bookReceipts({ kapi, jushuitan }: Fakes, sheet: string) {
  const rows = kapi.receiptNotices
    .all()
    .flatMap(({ billno, billentry }) =>
      (billentry as Line[]).map(
        (line): Row => ({ bill: String(billno), sku: line.material_number, received: Number(line.qty) }),
      ),
    );
  const [missed, short, split, twice, ...right] = rows as [Row, Row, Row, Row, ...Row[]];
  const extra = { bill: 'SL-999999', sku: 'M-0100', received: 5 };
  const booked = [
    { ...short, received: short.received - 2 },
    // Two deliveries that add up are no mistake, but two units for one item are.
    { ...split, received: split.received - 1 },
    { ...split, received: 1 },
    twice,
    { ...twice, unit: '箱' },
    extra,
    { ...extra, bill: '' },
    ...right,
  ].map((row) => ({ unit: '个', ...row }));

  const table = booked.map(({ bill, sku, unit, received }) => [bill, sku, unit, received].join());
  await writeFile(sheet, ['Goods received', '', 'Bill,SKU,Unit,Received', ...table].join('\r\n'));
  for (const [i, { bill, sku, unit, received }] of booked.entries()) {
    const line = {
      ioi_id: String(i + 1),
      sku_id: sku,
      name: sku,
      unit,
      qty: String(received),
      cost_price: '1',
    };
    jushuitan.receipts.add({ so_id: bill, items: [line] });
  }
  return { missed, short, twice, extra };
}
