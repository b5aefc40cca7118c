import { jsonResponse } from '../fake/json.ts';
import { Refusal } from '../fake/refusal.ts';
import type { Writes } from '../fake/writes.ts';
import type { FakeKapiRecord } from './forms.ts';
import type { FakeKapiTable } from './table.ts';

/** The last part of the path of an API that writes. */
export const WRITES = /\/(save|submit|audit|unaudit|delete|disable|enable)$/;

const keysOf = ({ form }: FakeKapiTable) =>
  form.filters.includes('billno') ? (['billno', 'billstatus'] as const) : (['number', 'status'] as const);

const OPEN_ELSEWHERE = '当前单据已在其他页签中打开，如需继续操作，请关闭单据后重试';
const CLOSED = '业务日期所在期间已关账';

/** What became of one record of a call. */
interface Outcome {
  record: FakeKapiRecord;
  errors: string[];
  type?: 'Add' | 'Update';
}

/** The reasons that apply. */
const reasons = (...checks: [applies: unknown, reason: string][]) =>
  checks.flatMap(([applies, reason]) => (applies ? reason : []));

/** Values as they are stored. An update keeps the old lines, and adds those that have no id. */
function entered(writes: Writes, sent: FakeKapiRecord, old: FakeKapiRecord = {}): FakeKapiRecord {
  const values = Object.entries(sent).map(([field, value]) => {
    if (!Array.isArray(value)) {
      if (field.endsWith('_number') && value === writes.quirks.blankedReference) return [field, null];
      return [field, /^\d{4}-\d\d-\d\d$/.test(String(value)) ? `${value} 00:00:00` : value];
    }
    const lines = [...((old[field] ?? []) as FakeKapiRecord[])];
    for (const line of value) {
      const at = lines.findIndex(({ id }) => line.id && id === line.id);
      lines[at < 0 ? lines.length : at] = { ...lines[at], ...entered(writes, line) };
    }
    return [field, lines];
  });
  return Object.fromEntries(values);
}

/** With no duplicate check, the API's only candidate key is `id`. Otherwise a record with the same number is updated. */
function save(table: FakeKapiTable, writes: Writes, sent: FakeKapiRecord): Outcome {
  const [numberKey, statusKey] = keysOf(table);
  const number = sent[numberKey];
  const byNumber = (it: FakeKapiRecord) => writes.quirks.duplicateCheck && it[numberKey] === number;
  const old = table.all().find((it) => (sent.id ? it.id === sent.id : byNumber(it)));
  const errors = reasons(
    [old && numberKey === 'billno' && old[statusKey] !== 'A', '只有暂存状态的单据才允许修改'],
    [old && writes.isLocked(number), OPEN_ELSEWHERE],
    [writes.isClosed(sent.biztime), CLOSED],
  ).concat(writes.refusalsOf(number));
  if (errors.length) return { record: { [numberKey]: number ?? '' }, errors };
  const values = entered(writes, sent, old);
  if (old) {
    table.edit(String(old.id), values);
    return { record: old, errors, type: 'Update' };
  }
  const fresh: FakeKapiRecord = numberKey === 'billno' ? { billentry: [] } : { enable: '1' };
  const id = table.add({ ...fresh, ...values, [numberKey]: writes.numberFor(number), [statusKey]: 'A' });
  return { record: table.get(id), errors, type: 'Add' };
}

const STEPS: Record<string, { from: string; to?: string }> = {
  submit: { from: 'A', to: 'B' },
  audit: { from: 'B', to: 'C' },
  unaudit: { from: 'BC', to: 'A' },
  delete: { from: 'A' },
  disable: { from: 'ABC' },
  enable: { from: 'ABC' },
};

function takeStep(table: FakeKapiTable, writes: Writes, step: string, record: FakeKapiRecord): Outcome {
  const [numberKey, statusKey] = keysOf(table);
  const { from = '', to } = STEPS[step] ?? {};
  const errors = reasons(
    [!from.includes(String(record[statusKey])), '单据的当前状态不允许此操作'],
    [writes.isLocked(record[numberKey]), OPEN_ELSEWHERE],
    [writes.isClosed(record.biztime), CLOSED],
    [step === 'audit' && writes.quirks.approvalFlow, '单据已在流程中流转，不能审核'],
    [step === 'audit' && writes.quirks.negativeStock, '库存不足，将出现负库存，是否继续？'],
  );
  const id = String(record.id);
  if (errors.length) return { record, errors };
  if (step === 'delete') table.remove(id);
  else table.edit(id, to ? { [statusKey]: to } : { enable: step === 'enable' ? '1' : '0' });
  return { record, errors };
}

function reply(table: FakeKapiTable, outcomes: Outcome[], more = {}): Response {
  const [numberKey] = keysOf(table);
  const result = outcomes.map(({ record: { id = '', [numberKey]: number }, errors, type }, billIndex) => ({
    ...{ billIndex, billStatus: errors.length === 0, type, id, number, keys: { [numberKey]: number } },
    errors: errors.map((message) => ({ rowMsg: [message] })),
  }));
  const failed = result.filter(({ billStatus }) => !billStatus).length;
  const data = { successCount: String(result.length - failed), failCount: String(failed), result, ...more };
  return jsonResponse({
    data,
    errorCode: failed ? '603' : '0',
    message: failed ? '操作失败' : null,
    status: !failed,
  });
}

/** Answers an API that writes. One that changes a status acts on all that its filter matches, even an empty one. */
export function write(operation: string, body: string, table: FakeKapiTable, writes: Writes): Response {
  const { data } = JSON.parse(body || '{}');
  if (!data || Array.isArray(data) !== (operation === 'save')) throw new Refusal(400, '请求参数 data 不正确');
  if (Array.isArray(data))
    return writes.save(() =>
      reply(
        table,
        data.map((sent) => save(table, writes, sent)),
      ),
    );
  const [numberKey] = keysOf(table);
  const wanted = data[numberKey];
  const matches = table.all().filter((record) => !wanted || [wanted].flat().includes(record[numberKey]));
  const outcomes = matches.map((record) => takeStep(table, writes, operation, record));
  return reply(table, outcomes, { filter: `[${numberKey} = '${wanted}']`, totalCount: matches.length });
}
