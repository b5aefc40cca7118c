import { type Entity, type Entry, numbered, type References, reference, type YxcFields } from './entity.ts';
import { addressOf, mobileOf } from './masters.ts';

/** Each kind of bill has its own fields for what a line is worth. */
function moneyOf(path: string, amount: number): YxcFields {
  if (path.startsWith('inv_')) return { cost: amount };
  if (path === 'pur_inbound' || path === 'pur_ret') return { all_amount: amount };
  return { amount, all_amount: amount, ...(path === 'pur_order' && { in_qty: 0 }) };
}

const centsOf = (dice: number) => 50 + (dice % 9000);
const qtyOf = (dice: number) => 1 + (dice % 120);
const lineDiceOf = (dice: number) => Array.from({ length: 1 + (dice % 4) }, (_, line) => dice >>> (line * 3));

const totalOf = ({ dice }: Entry) =>
  String(lineDiceOf(dice).reduce((cents, line) => cents + qtyOf(line) * centsOf(line), 0) / 100);

function linesOf({ id, dice }: Entry, book: References, path: string) {
  return lineDiceOf(dice).map((lineDice, line) => {
    const qty = qtyOf(lineDice);
    const cents = centsOf(lineDice);
    const amount = (qty * cents) / 100;
    const stock = book.pick('warehouses', lineDice);
    const own = {
      ...reference('stock', stock),
      price: cents / 100,
      ...moneyOf(path, amount),
    };
    const moved = {
      ...reference('out_stock', stock),
      ...reference('in_stock', book.pick('warehouses', lineDice + 1)),
      cost: amount,
    };
    return {
      id: `3${id.slice(1, 3)}${id.slice(4)}${line}`,
      seq: line + 1,
      ...reference('material', book.pick('materials', lineDice)),
      ...reference('unit', book.pick('units', lineDice)),
      batch_no: '',
      qty,
      ...(path === 'inv_tfmove' ? moved : own),
    };
  });
}

const PARTIES = { customer: 'customers', supplier: 'suppliers', dept: 'departments' };

const bill = (path: string, prefix: string, firstId: bigint, party: keyof typeof PARTIES): Entity => ({
  path: `scm/${path}`,
  count: 15,
  firstId,
  number: numbered(`${prefix}-`),
  name: () => '',
  order: 'newest',
  encrypts: true,
  row: (entry, book) => ({
    id: entry.id,
    bill_no: entry.number,
    bill_date: book.timeText(entry.createdAt).slice(0, 10),
    bill_status: entry.enabled ? 'C' : 'Z',
    create_time: book.timeText(entry.createdAt),
    ...reference(party, book.pick(PARTIES[party], entry.dice)),
    ...((path === 'sal_order' || path === 'sal_out_bound') && { total_amount: totalOf(entry) }),
    ...(path.endsWith('_order') && { bill_close_state: 'C', io_status: 'A', real_io_status: 'A' }),
  }),
  listOnly: ['customer_name', 'customer_number'],
  detail: (entry, book) => ({
    remark: '',
    ...(party === 'customer' && { contact_phone: mobileOf(entry), contact_address: addressOf(entry) }),
    material_entity: linesOf(entry, book, path),
    custom_field: {},
    modify_time: book.timeText(entry.modifiedAt),
  }),
});

/** Stock and bills. A bill counts as enabled once it is approved. */
export const billEntities = {
  inventory: {
    path: 'scm/inventory',
    count: 40,
    firstId: 1n,
    number: numbered('PC'),
    name: () => '',
    order: 'number',
    row: ({ number, dice }, book) => ({
      ...reference('material', book.pick('materials', dice >>> 2)),
      ...reference('stock', book.pick('warehouses', dice)),
      sp_id: '0',
      aux_prop_id: '0',
      batch_no: number,
      kf_date: '',
      valid_date: '',
      qty: String(dice % 5000),
      valid_qty: String(dice % 5000),
    }),
  },
  salesOrders: bill('sal_order', 'XSDD', 2310000000000000001n, 'customer'),
  salesDeliveries: bill('sal_out_bound', 'XSCK', 2320000000000000001n, 'customer'),
  salesReturns: bill('sal_in_bound', 'XSTH', 2330000000000000001n, 'customer'),
  purchaseOrders: bill('pur_order', 'CGDD', 2340000000000000001n, 'supplier'),
  purchaseReceipts: bill('pur_inbound', 'CGRK', 2350000000000000001n, 'supplier'),
  purchaseReturns: bill('pur_ret', 'CGTH', 2360000000000000001n, 'supplier'),
  otherReceipts: bill('inv_other_in', 'QTRK', 2370000000000000001n, 'dept'),
  otherIssues: bill('inv_other_out', 'QTCK', 2380000000000000001n, 'dept'),
  stockTransfers: bill('inv_tfmove', 'YC', 2390000000000000001n, 'dept'),
} satisfies Record<string, Entity>;
