import type { Random } from '../fake/random.ts';

/** A record under the vendor's names. Decimals are held as text, and sent as bare numbers. */
export interface FakeKapiRecord {
  [field: string]: string | number | boolean | null | FakeKapiRecord[];
}

/** One business object, and how its list APIs behave. */
export interface Form {
  /** The part of an API's path that names it. */
  name: string;
  /** The parameters that its APIs declare, besides the window on `modifytime`. */
  filters: string[];
  /** The parameter that the vendor's own API demands. */
  required?: string;
  /** Whether its records carry `modifytime`, and its APIs can filter on it. */
  timed?: boolean;
  filterIn?: 'params';
  generate(serial: number, random: Random): FakeKapiRecord;
}

export const DECIMAL_FIELD = /(qty|price|priceandtax|rate|amount|amountandtax)$/;

const GOODS = ['六角螺栓', '平垫圈', '深沟球轴承', '密封圈', '不锈钢管', '电磁阀', '包装纸箱'];
const CITIES = ['上海', '深圳', '苏州', '宁波', '成都', '青岛'];
const padded = (serial: number, digits: number) => String(serial).padStart(digits, '0');

function line(seq: number, random: Random, materialField: string): FakeKapiRecord {
  const [qty, cents, material] = [
    random.int(1, 50) * 10,
    random.int(50, 9999),
    seq * 100 + random.int(0, 99),
  ];
  const [price, amount] = [(cents / 100).toFixed(2), ((qty * cents) / 100).toFixed(2)];
  return {
    seq,
    [materialField]: `M-${padded(material, 4)}`,
    materialname: GOODS[material % GOODS.length] as string,
    warehouse_number: `WH0${random.int(1, 3)}`,
    qty: String(qty),
    invqty: '0',
    price,
    amount,
    baseqty: String(qty),
    qualifiedqty: '0',
    unqualifiedqty: '0',
    remaininvqty: String(qty),
    taxrate: '0',
    taxamount: '0',
    priceandtax: price,
    amountandtax: amount,
    lotnumber: '',
    srcbillnumber: '',
    srcbillentryid: '0',
    rowclosestatus: 'A',
  };
}

const bill = (
  name: string,
  prefix: string,
  party: 'supplier' | 'customer',
  materialField = 'material_number',
): Form => ({
  name,
  timed: true,
  filters: ['billno', 'billstatus', 'start_billno', 'start_createtime', 'end_createtime'],
  generate: (serial, random) => ({
    billno: `${prefix}-${padded(serial, 6)}`,
    billstatus: serial % 10 === 0 ? 'B' : 'C',
    closestatus: 'A',
    [`${party}_number`]: `${party === 'supplier' ? 'S' : 'C'}${padded(random.int(1, 30), 4)}`,
    biztime: '2026-01-05 00:00:00',
    bookdate: '2026-01-05 00:00:00',
    lastupdatetime: null,
    auditdate: null,
    paymode: 'CREDIT',
    exchangerate: 1,
    istax: true,
    comment: '',
    billentry: Array.from({ length: random.int(1, 4) }, (_, index) => line(index + 1, random, materialField)),
  }),
});

const master = (name: string, prefix: string, nameOf: (random: Random) => string): Form => ({
  name,
  filters: ['number', 'status', 'enable'],
  generate: (serial, random) => ({
    number: prefix + padded(serial, 4),
    name: nameOf(random),
    status: 'C',
    createtime: null,
    modifytime: null,
    enable: serial % 20 === 0 ? '0' : '1',
  }),
});

export const forms = {
  receiptNotices: bill('im_purreceivebill', 'SL', 'supplier'),
  purchaseOrders: { ...bill('pm_purorderbill', 'PO', 'supplier', 'materialnumber'), required: 'billno' },
  purchaseReceipts: bill('im_purinbill', 'RK', 'supplier'),
  salesOrders: bill('sm_salorder', 'SO', 'customer', 'material_masterid_number'),
  materials: master('bd_material', 'M-', (random) => random.pick(GOODS)),
  customers: master('bd_customer', 'C', (random) => `${random.pick(CITIES)}商贸有限公司`),
  suppliers: master('bd_supplier', 'S', (random) => `${random.pick(CITIES)}五金制造厂`),
  inventory: {
    name: 'getInventoryDetail',
    filters: ['org'],
    required: 'org',
    filterIn: 'params',
    generate: (serial, random) => ({
      org: '100',
      baseqty: null,
      material_number: `M-${padded(serial, 4)}`,
      warehouse_number: `WH0${random.int(1, 3)}`,
      qty: String(random.int(0, 900)),
    }),
  },
} satisfies Record<string, Form>;
