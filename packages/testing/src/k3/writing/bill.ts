import type { Writes } from '../../fake/writes.ts';
import type { FakeCloudRecord } from '../forms.ts';
import type { FakeCloudTable } from '../table.ts';

export type Sent = Record<string, unknown>;

/** One reason for which a bill is refused. */
export interface Complaint {
  FieldName: string | null;
  Message: string;
}

/** What became of one bill of a call. */
export type Outcome = FakeCloudRecord | Complaint[];

/** One call that writes. */
export interface Job {
  table: FakeCloudTable;
  tables: Map<string, FakeCloudTable>;
  writes: Writes;
  data: Sent;
}

export const sameText = (a: unknown, b: unknown) => String(a).toLowerCase() === String(b).toLowerCase();

/** The server reads keys in any letter case. */
export const pick = (sent: unknown, name: string): unknown =>
  Object.entries(sent ?? {}).find(([key]) => sameText(key, name))?.[1];

export const numberKeyOf = ({ form }: FakeCloudTable) => ('FBillNo' in form.fields ? 'FBillNo' : 'FNumber');

export function recordWithId(table: FakeCloudTable, id: unknown): FakeCloudRecord | undefined {
  const record = table.records[table.seek(String(id))];
  return sameText(record?.[table.form.key], id) ? record : undefined;
}

export const complaint = (Message: string, FieldName: string | null = ''): Complaint[] => [
  { FieldName, Message },
];

export const LOCKED = '冲突，请稍候再使用。';

export const lockOn = ({ writes }: Job, number: unknown): Complaint[] =>
  writes.isLocked(number) ? complaint(`“张三”使用业务单据：业务操作-“[${number}-修改]”${LOCKED}`, null) : [];

export function closedPeriod({ writes }: Job, { FBillNo, FDate }: FakeCloudRecord): Complaint[] {
  const last = `库存组织最后关账日期${writes.quirks.closedUntil}`;
  const text = `库存组织已关账，单据 ${FBillNo} 日期${FDate}必须大于${last}，或者请先反关账！`;
  return writes.isClosed(FDate) ? complaint(text) : [];
}
