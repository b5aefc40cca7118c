import { Refusal } from '../fake/refusal.ts';
import type { FakeCloudEntity } from './forms.ts';
import { type FakeCloudQuery, type QueryQuirks, runQuery } from './query.ts';
import type { FakeCloudTable } from './table.ts';

const parsed = (value: unknown) =>
  typeof value === 'string' && /^[[{]/.test(value) ? JSON.parse(value) : value;

/** Reads a body's arguments, which come by place or by name in any case, and perhaps as JSON text. */
export function argumentsIn(body: string) {
  const named = new Map(
    Object.entries(JSON.parse(body || '{}')).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const placed: unknown[] | undefined = parsed(named.get('parameters'));
  const argument = (index: number, name: string) => (placed ? placed.at(index) : named.get(name));
  return { argument, data: (): FakeCloudQuery => parsed(argument(-1, 'data')) ?? {} };
}

function businessInfo(id: string, { form }: FakeCloudTable) {
  const fieldsOf = ({ key, fields }: FakeCloudEntity) =>
    Object.keys(fields)
      .filter((field) => field !== key && !field.endsWith('_FSeq'))
      .map((field) => {
        const [Key, followed] = field.split('.');
        return {
          Key,
          Name: [{ Key: 2052, Value: Key?.slice(1) }],
          FieldType: 231,
          MustInput: Number(Key === 'FNumber' || Key === 'FDate'),
          LookUpObjectFormId: followed ? `BD_${Key?.replace(/^F|Id$/gi, '').toUpperCase()}` : null,
        };
      });
  const Entrys = [
    { Key: 'FBillHead', EntityType: 'HeadEntity', EntryPkFieldName: '', Fields: fieldsOf(form) },
  ];
  if (form.lines) {
    const [Key = '', EntryPkFieldName = ''] = form.lines.key.split(/_(?=[^_]+$)/);
    Entrys.push({ Key, EntityType: 'EntryEntity', EntryPkFieldName, Fields: fieldsOf(form.lines) });
  }
  const NeedReturnData = { Id: id, Name: [{ Key: 2052, Value: id }], PkFieldName: form.key, Entrys };
  return { Result: { ResponseStatus: { IsSuccess: true }, NeedReturnData } };
}

/** The body with which `DynamicFormService` answers, and how many rows it holds. Throws a {@link Refusal}. */
export function operate(
  operation: string,
  data: FakeCloudQuery,
  tables: Map<string, FakeCloudTable>,
  quirks: QueryQuirks,
) {
  if (!/^(ExecuteBillQuery|BillQuery|QueryBusinessInfo)$/.test(operation)) {
    throw new Refusal(3, `The fake has no operation ${operation}.`);
  }
  if (!data.FormId) throw new Refusal(5, '业务对象标识不能为空');
  const table = tables.get(data.FormId.toLowerCase());
  if (!table) throw new Refusal(4, `标识为“${data.FormId}”的业务对象不存在，或者被删除。`);
  if (operation === 'QueryBusinessInfo')
    return { body: JSON.stringify(businessInfo(data.FormId, table)), rows: 0 };
  const rows = runQuery(table, data, quirks);
  const keys = data.FieldKeys.split(',');
  const rowJson = (cells: string[]) =>
    operation === 'BillQuery'
      ? `{${cells.map((cell, i) => `${JSON.stringify(keys[i])}:${cell}`)}}`
      : `[${cells}]`;
  return { body: `[${rows.map(rowJson)}]`, rows: rows.length };
}
