import type { FakeCloudRecord } from '../forms.ts';
import {
  type Complaint,
  closedPeriod,
  complaint,
  type Job,
  lockOn,
  numberKeyOf,
  type Outcome,
  pick,
} from './bill.ts';

interface Step {
  /** The statuses in which it is allowed. */
  from: string;
  /** What the server says in any other. */
  otherwise(status: unknown): string;
  checks?(job: Job, bill: FakeCloudRecord): Complaint[];
  take(job: Job, id: number): void;
}

const becomes =
  (values: FakeCloudRecord) =>
  ({ table }: Job, id: number) =>
    table.edit(id, values);

function stockChecks(job: Job, bill: FakeCloudRecord): Complaint[] {
  const answered = String(pick(job.data, 'InterationFlags')).split(';').includes('STK_InvCheckResult');
  return job.writes.quirks.negativeStock && bill.lines && !answered
    ? complaint('更新库存时出现可以忽略的异常数据，是否继续？', 'AbstractInteractionResult')
    : closedPeriod(job, bill);
}

/** The operations that change a record's status, by their names in lower case. */
export const STEPS: Record<string, Step> = {
  submit: {
    from: 'ZAD',
    otherwise: () => '只有暂存、创建和重新审核的数据才允许提交！',
    take: becomes({ FDocumentStatus: 'B' }),
  },
  audit: {
    from: 'B',
    otherwise: (status) => (status === 'C' ? '单据已经审核！' : '请先提交审核!'),
    checks: (job, bill) =>
      job.writes.quirks.approvalFlow
        ? complaint('单据已关联工作流实例，不能直接审核')
        : stockChecks(job, bill),
    take: ({ table }, id) => table.audit(id),
  },
  unaudit: {
    from: 'C',
    otherwise: () => '只有已审核的数据才允许反审核！',
    checks: stockChecks,
    take: ({ table }, id) => table.unaudit(id),
  },
  cancelassign: {
    from: 'B',
    otherwise: () => '只有审核中的数据才允许撤销！',
    take: becomes({ FDocumentStatus: 'D' }),
  },
  delete: {
    from: 'ZAD',
    otherwise: () => '只有暂存、创建和重新审核的数据才允许删除！',
    take: ({ table }, id) => table.remove(id),
  },
  cancel: { from: 'ZAD', otherwise: () => '不允许作废！', take: ({ table }, id) => table.void(id) },
  forbid: { from: 'ZABCD', otherwise: () => '不允许禁用！', take: ({ table }, id) => table.disable(id) },
  enable: { from: 'ZABCD', otherwise: () => '不允许反禁用！', take: becomes({ FForbidStatus: 'A' }) },
};

/** Takes one step with one record. */
export function take(job: Job, step: Step, bill: FakeCloudRecord | undefined): Outcome {
  if (!bill) return complaint('您要读取的数据在系统中不存在，可能已经被删除！');
  const number = bill[numberKeyOf(job.table)];
  const refused = (text: string) => complaint(`单据编号为“${number}”的单据，${text}`);
  if (bill.FCancelStatus === 'B') return refused('单据已经作废！');
  if (!step.from.includes(String(bill.FDocumentStatus))) return refused(step.otherwise(bill.FDocumentStatus));
  const complaints = [...lockOn(job, number), ...(step.checks?.(job, bill) ?? [])];
  if (complaints.length) return complaints;
  step.take(job, Number(bill[job.table.form.key]));
  return bill;
}
