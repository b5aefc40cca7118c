import { Refusal } from '../../fake/refusal.ts';
import type { Writes } from '../../fake/writes.ts';
import type { YxcTableName } from '../book.ts';
import type { Entry, YxcFields } from '../entity.ts';
import { failure, success } from '../replies.ts';
import type { YxcTable } from '../table.ts';
import { type Desk, REFUSED, refuseIf, save, takesSaves } from './save.ts';

const ENTITIES: Record<string, YxcTableName> = {
  sal_bill_outbound: 'salesDeliveries',
  sal_bill_inbound: 'salesReturns',
  sal_bill_order: 'salesOrders',
  pur_bill_inbound: 'purchaseReceipts',
  inv_other_bill_inbound: 'otherReceipts',
  inv_other_bill_outbound: 'otherIssues',
  bd_material: 'materials',
  bd_customer: 'customers',
};

type Done = [id: string, number: string];

function answer(work: () => Done[]): Response {
  try {
    const done = work();
    return success({ ids: done.map(([id]) => id), id_number_map: Object.fromEntries(done) });
  } catch (error) {
    if (error instanceof Refusal) return failure(200, REFUSED, error.message);
    throw error;
  }
}

function takeStep({ writes }: Desk, table: YxcTable, { id, number, enabled }: Entry, sent: YxcFields): void {
  const step = String(sent.operate_type);
  const isBill = table.entity.path.startsWith('scm/');
  refuseIf(writes.isLocked(number), `${number}正在被其他用户编辑，请稍后再试`);
  refuseIf(writes.isClosed(table.get(id).bill_date), `${number}的单据日期所在期间已结账`);
  if (step === 'audit' && isBill) {
    refuseIf(enabled, `${number}已审核，不能重复审核`);
    refuseIf(writes.quirks.approvalFlow, `${number}已启用审批流，不能直接审核`);
    refuseIf(writes.quirks.negativeStock && sent.ignore_warn !== true, `${number}将导致负库存，是否继续？`);
    table.enable(id);
  } else if (step === 'unaudit' && isBill) {
    refuseIf(!enabled, `${number}未审核，不能反审核`);
    table.disable(id);
  } else {
    refuseIf(step !== 'delete', `不支持的操作${step}`);
    refuseIf(isBill && enabled, `${number}已审核，不能删除`);
    table.remove(id);
  }
}

/** `sys/common_operate`. It stops at the first record that is refused, and those before it stay done. */
function operate(desk: Desk, sent: YxcFields): Done[] {
  const name = ENTITIES[String(sent.entity_number)];
  if (!name) throw new Refusal(REFUSED, `实体${sent.entity_number}不存在`);
  const table = desk.tables[name];
  const [by, wanted] = sent.ids ? (['id', sent.ids] as const) : (['number', sent.numbers] as const);
  refuseIf(!Array.isArray(wanted) || !wanted.length, 'ids 和 numbers 不能同时为空');
  return (wanted as string[]).map((value) => {
    const entry = table.views.entries.find((it) => it[by] === value);
    if (!entry) throw new Refusal(REFUSED, '数据不存在');
    takeStep(desk, table, entry, sent);
    return [entry.id, entry.number];
  });
}

/** What a POST does, by its path under `/jdy/v2/`. */
export function writeRoutes(
  tables: Desk['tables'],
  writes: Writes,
): Map<string, (sent: YxcFields) => Response> {
  let lineId = 4100000000000000000n;
  const desk = { tables, writes, nextLineId: () => String(++lineId) };
  const routes = new Map([['sys/common_operate', (sent: YxcFields) => answer(() => operate(desk, sent))]]);
  for (const table of Object.values(tables).filter(takesSaves)) {
    routes.set(table.entity.path, (sent) => writes.save(() => answer(() => [save(desk, table, sent)])));
  }
  return routes;
}
