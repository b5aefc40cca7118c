import { Refusal } from '../../fake/refusal.ts';
import type { Writes } from '../../fake/writes.ts';
import type { argumentsIn } from '../operations.ts';
import type { FakeCloudTable } from '../table.ts';
import {
  type Job,
  LOCKED,
  numberKeyOf,
  type Outcome,
  pick,
  recordWithId,
  type Sent,
  sameText,
} from './bill.ts';
import { save } from './save.ts';
import { STEPS, take } from './steps.ts';

/** The operations that write. Sites differ in how they spell the last. */
export const WRITES = /^((Batch)?Save|Submit|(Un)?Audit|CancelAssign|Delete|Exe?cuteOperation)$/;

function reply({ table }: Job, outcomes: Outcome[], single = false): Response {
  const Errors = outcomes.flatMap((it, DIndex) =>
    Array.isArray(it) ? it.map((one) => ({ ...one, DIndex })) : [],
  );
  const SuccessEntitys = outcomes.flatMap((it, DIndex) =>
    Array.isArray(it) ? [] : { Id: it[table.form.key], Number: it[numberKeyOf(table)], DIndex },
  );
  const IsSuccess = Errors.length === 0;
  // Real servers have reported a locked bill with `MsgCode` 0.
  const MsgCode = Errors.every(({ Message }) => Message.endsWith(LOCKED)) ? 0 : 11;
  const failure = IsSuccess ? {} : { ErrorCode: 500 };
  const ResponseStatus = { ...failure, IsSuccess, Errors, SuccessEntitys, SuccessMessages: [], MsgCode };
  const { Id = '', Number: number = '' } = SuccessEntitys[0] ?? {};
  return Response.json({ Result: { ResponseStatus, ...(single && { Id, Number: number }) } });
}

function saveAndAudit(job: Job, model: Sent): Outcome {
  let outcome = save(job, model);
  if (!sameText(pick(job.data, 'IsAutoSubmitAndAudit'), true)) return outcome;
  // Nothing shows that this is atomic, so a bill stays as far as it got.
  for (const step of [STEPS.submit, STEPS.audit])
    if (step && !Array.isArray(outcome)) outcome = take(job, step, outcome);
  return outcome;
}

function named({ table, data }: Job) {
  const ids = String(pick(data, 'Ids') ?? '').match(/\d+/g);
  if (ids) return ids.map((id) => recordWithId(table, id));
  return [pick(data, 'Numbers') ?? []].flat().flatMap((number) => {
    const matches = table.records.filter((record) => sameText(record[numberKeyOf(table)], number));
    return matches.length ? matches : [undefined];
  });
}

/** Answers an operation that writes. Throws a {@link Refusal} if the call as a whole is wrong. */
export function write(
  operation: string,
  { argument, data }: ReturnType<typeof argumentsIn>,
  tables: Map<string, FakeCloudTable>,
  writes: Writes,
): Response {
  const form = argument(0, 'formid');
  if (typeof form !== 'string') throw new Refusal(5, '业务对象标识不能为空');
  const table = tables.get(form.toLowerCase());
  if (!table) throw new Refusal(4, `标识为“${form}”的业务对象不存在，或者被删除。`);
  const job = { table, tables, writes, data: { ...data() } };

  if (operation.endsWith('Save')) {
    const sent = pick(job.data, 'Model');
    const single = operation === 'Save';
    if (!sent || Array.isArray(sent) === single) throw new Refusal(8, '参数Model的格式不正确');
    const models = [sent].flat() as Sent[];
    return writes.save(() =>
      reply(
        job,
        models.map((model) => saveAndAudit(job, model)),
        single,
      ),
    );
  }
  const name = operation.endsWith('Operation') ? String(argument(1, 'opnumber')) : operation;
  const step = STEPS[name.toLowerCase()];
  if (!step) throw new Refusal(3, `操作“${name}”不存在`);
  const records = named(job);
  if (!records.length) throw new Refusal(8, '参数Ids和Numbers不能同时为空');
  return reply(
    job,
    records.map((record) => take(job, step, record)),
  );
}
