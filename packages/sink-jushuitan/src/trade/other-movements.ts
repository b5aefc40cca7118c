import type { Source } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { field, typesOf } from '../sources/fields.ts';
import { documentsSource, type JushuitanDocumentsOptions } from './documents.ts';
import { documentShape, lineShape } from './fields.ts';

const line = z.looseObject({
  ...lineShape,
  cost_price: field.decimal('成本单价'),
  cost_amount: field.decimal('成本金额'),
});

const movement = z.looseObject({
  ...documentShape,
  /** 其它出库 is out. 其它进仓 and 其它退货 are both in. */
  type: field.givenText('单据类型'),
  wh_id: field.id('仓库编号'),
  remark: field.text('备注'),
  items: field.lines('商品', line),
});

/** An "other in or out" document with its lines. It has moved stock only while its status is `Confirmed`. */
export type JushuitanOtherMovement = z.output<typeof movement>;

export const OTHER_MOVEMENTS = { path: '/open/other/inout/query', row: movement, pageSize: 50 };

/** Ends the remark of each document that `movements()` uploads, so that none is read back into the ERP. */
export const OUR_MARK = '[@sync]';

export const otherMovementsSource = (
  gateway: Gateway,
  options: JushuitanDocumentsOptions,
): Source<JushuitanOtherMovement> =>
  documentsSource<JushuitanOtherMovement, JushuitanOtherMovement>(
    gateway,
    {
      ...OTHER_MOVEMENTS,
      name: 'otherMovements',
      described: { id: 'jushuitan/other-movements', indexes: ['so_id'], fields: typesOf(movement) },
      statuses: ['Cancelled'],
      transform: () => (rows) => rows.filter(({ remark }) => !remark?.includes(OUR_MARK)),
    },
    options,
  );
