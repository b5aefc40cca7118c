import { LIST_PRICE } from '../../fake/writes.ts';
import type { FakeCloudEntity, FakeCloudRecord, FakeCloudRow } from '../forms.ts';
import type { Cell, ColumnType } from '../values.ts';
import {
  type Complaint,
  closedPeriod,
  complaint,
  type Job,
  lockOn,
  numberKeyOf,
  type Outcome,
  pick,
  recordWithId,
  type Sent,
  sameText,
} from './bill.ts';

/** The references that are checked, and the form in which each is looked up. Any other is taken as it comes. */
const LOOKED_UP: [key: RegExp, form: string][] = [
  [/^FMaterialId$/i, 'bd_material'],
  [/^F(Ret)?Cust(omer)?Id$/i, 'bd_customer'],
  [/^FSupplierId$/i, 'bd_supplier'],
  [/^F(Src|Dest)?StockId$/i, 'bd_stock'],
  [/^F(Base)?UnitId$/i, 'bd_unit'],
];
const FETCHES_PRICE = /^F(MaterialId|UnitId|(Real)?Qty)$/i;
const PRICES = ['FPrice', 'FTaxPrice'];

function cellOf(type: ColumnType | undefined, value: unknown): Cell {
  if (value === null) return null;
  if (type === 'boolean') return /^(true|1)$/i.test(String(value));
  // A bill's date has no time of day.
  if (type === 'date') return `${String(value).slice(0, 10)}T00:00:00`;
  return type === 'number' ? Number(value) : String(value);
}

function exists({ tables }: Job, key: string, number: unknown): boolean {
  const table = tables.get(LOOKED_UP.find(([pattern]) => pattern.test(key))?.[1] ?? '');
  return table?.records.some((it) => sameText(it.FNumber, number) && it.FForbidStatus !== 'B') ?? true;
}

/** Enters the keys in turn, as a user would type them. A key that the form lacks is ignored. */
function enter(job: Job, entity: FakeCloudEntity, sent: Sent, row: FakeCloudRecord): Complaint[] {
  const { quirks } = job.writes;
  const named = (key: string) => Object.keys(entity.fields).find((name) => sameText(name, key));
  return Object.entries(sent).flatMap(([key, value]) => {
    if (Array.isArray(value) || entity.key.toLowerCase().endsWith(key.toLowerCase())) return [];
    if (FETCHES_PRICE.test(key)) {
      for (const price of PRICES.filter(named)) {
        if (quirks.keyOrderMatters || row[price] === undefined) row[price] = LIST_PRICE;
      }
    }
    const [reference, plain] = [named(`${key}.FNumber`), named(key)];
    if (reference) {
      const number = pick(value, 'FNumber');
      const known = Boolean(number) && exists(job, key, number);
      row[reference] = known && number !== quirks.blankedReference ? String(number) : null;
      const verifies = sameText(pick(job.data, 'IsVerifyBaseDataField'), true);
      return number && !known && verifies ? complaint(`基础资料“${number}”不存在或已禁用`, key) : [];
    }
    if (Object(value) === value) return enter(job, entity, value as Sent, row);
    if (plain && value !== null) row[plain] = cellOf(entity.fields[plain], value);
    return [];
  });
}

const lacking = ({ required = [] }: FakeCloudEntity, row: FakeCloudRecord, text: (key: string) => string) =>
  required.flatMap((name) => {
    const key = name.replace(/\..*/, '');
    return (row[name] ?? '') === '' ? complaint(text(key), key) : [];
  });

function enterLines(job: Job, entity: FakeCloudEntity, model: Sent, bill: FakeCloudRecord): Complaint[] {
  const entry = entity.key.replace(/_[^_]+$/, '');
  const sent = pick(model, entry);
  const old = bill.lines ?? [];
  if (!Array.isArray(sent)) return old.length ? [] : complaint('单据体实体【明细信息】必须录入', entry);
  const idOf = (line: unknown) => pick(line, 'FEntryID');
  const keepsOthers = sameText(pick(job.data, 'IsDeleteEntry'), false);
  const lines = old.filter((line) => keepsOthers || sent.some((it) => sameText(idOf(it), line[entity.key])));
  const complaints = sent.flatMap((values: Sent, index) => {
    const line: FakeCloudRow = lines.find((it) => sameText(idOf(values), it[entity.key] ?? '')) ?? {};
    if (!lines.includes(line)) lines.push(line);
    const where = `单据体实体【明细信息】第【${index + 1}】行分录`;
    return [
      ...enter(job, entity, values, line),
      ...lacking(entity, line, (key) => `${where}，【${key}】字段必录`),
    ];
  });
  bill.lines = lines.map((line, index) => ({ ...line, [`${entry}_FSeq`]: index + 1 }));
  return complaints;
}

/** Saves one model: a new record, or over the one whose key it has, whatever its status. */
export function save(job: Job, model: Sent): Outcome {
  const { table, writes, data } = job;
  const { form } = table;
  const numberKey = numberKeyOf(table);
  const id = Number(pick(model, form.key) ?? 0);
  const old = id ? recordWithId(table, id) : undefined;
  if (id && !old) return complaint(`内码为“${id}”的数据不存在`);

  const only = [pick(data, 'NeedUpDateFields') ?? []].flat();
  const applied = Object.entries(model).filter(
    ([key]) => !old || !only.length || only.some((it) => sameText(it, key)),
  );
  const blank = Object.fromEntries(Object.keys(form.fields).map((name) => [name, null]));
  const { [form.key]: _id, FModifyDate, ...bill }: FakeCloudRecord = structuredClone(old ?? blank);
  const complaints = enter(job, form, Object.fromEntries(applied), bill);
  complaints.push(...lacking(form, bill, (key) => `字段“${key}”是必填项`));
  if (form.lines) complaints.push(...enterLines(job, form.lines, Object.fromEntries(applied), bill));

  const number = bill[numberKey];
  const isTwin = (other: FakeCloudRecord) =>
    other !== old && other[numberKey] === number && other['FUseOrgId.FNumber'] === bill['FUseOrgId.FNumber'];
  if (writes.quirks.duplicateCheck && table.records.some(isTwin)) {
    complaints.push(
      ...complaint(`违反字段唯一性要求：编码唯一。[${number}]在当前系统中已经被使用。`, numberKey),
    );
  }
  complaints.push(...writes.refusalsOf(number).flatMap((message) => complaint(message)));
  complaints.push(...closedPeriod(job, bill), ...(old ? lockOn(job, number) : []));
  if (complaints.length) return complaints;

  if (old) table.edit(id, bill);
  const flag = numberKey === 'FBillNo' ? 'FCancelStatus' : 'FForbidStatus';
  return (
    old ??
    table.get(
      table.add({ ...bill, [numberKey]: writes.numberFor(number), FDocumentStatus: 'A', [flag]: 'A' }),
    )
  );
}
