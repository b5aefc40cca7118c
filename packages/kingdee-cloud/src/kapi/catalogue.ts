import type { KapiFields } from './fields.ts';
import type { KapiQueryOptions } from './query-options.ts';

type Entity = KapiQueryOptions<KapiFields>;

const master = {
  // These APIs may have no time filter.
  changedAt: false,
  indexes: ['number'],
  fields: {
    id: 'string!',
    number: 'string!',
    name: 'string',
    status: 'string',
    enable: 'string',
    createtime: 'date',
    modifytime: 'date',
  },
} as const;

const header = {
  id: 'string!',
  billno: 'string!',
  billstatus: 'string',
  closestatus: 'string',
  createtime: 'date',
  modifytime: 'date',
  auditdate: 'date',
  exchangerate: 'decimal',
  comment: 'string',
} as const;

const line = {
  id: 'string!',
  seq: 'integer',
  material_number: 'string!',
  qty: 'decimal',
  baseqty: 'decimal',
  price: 'decimal',
  priceandtax: 'decimal',
  taxrate: 'decimal',
  amount: 'decimal',
  taxamount: 'decimal',
  amountandtax: 'decimal',
} as const;

const bill = { indexes: ['billno'], fields: { ...header, billentry: line } } as const;

/** The vendor's own queries. A tenant's copy of one differs in its path, and perhaps in its fields. */
export const catalogue = {
  materials: { ...master, path: '/kapi/v2/basedata/bd_material/batchQuery' },
  customers: { ...master, path: '/kapi/v2/basedata/bd_customer/batchQuery' },
  suppliers: { ...master, path: '/kapi/v2/basedata/bd_supplier/query' },
  salesOrders: { ...bill, path: '/kapi/v2/sm/sm_salorder/query' },
  purchaseOrders: { ...bill, path: '/kapi/v2/pm/pm_purorderbill/query', filter: { billno: '*' } },
  purchaseReceipts: { ...bill, path: '/kapi/v2/im/im_purinbill/query' },
  receiptNotices: {
    ...bill,
    path: '/kapi/v2/im/im_purreceivebill/query',
    fields: {
      ...header,
      biztime: 'date',
      bookdate: 'date',
      lastupdatetime: 'date',
      supplier_number: 'string',
      paymode: 'string',
      istax: 'boolean',
      billentry: {
        ...line,
        materialname: 'string',
        warehouse_number: 'string',
        lotnumber: 'string',
        qualifiedqty: 'decimal',
        unqualifiedqty: 'decimal',
        invqty: 'decimal',
        remaininvqty: 'decimal',
        srcbillnumber: 'string',
        srcbillentryid: 'id',
        rowclosestatus: 'string',
      },
    },
  },
  inventory: {
    path: '/kapi/v2/im/getInventoryDetail',
    filterIn: 'params',
    indexes: [],
    // A balance has no time of change.
    changedAt: false,
    fields: { qty: 'decimal', baseqty: 'decimal' },
  },
} as const satisfies Record<string, Entity>;
