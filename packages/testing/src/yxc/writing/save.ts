import { Refusal } from '../../fake/refusal.ts';
import { LIST_PRICE, type Writes } from '../../fake/writes.ts';
import type { YxcTableName } from '../book.ts';
import { reference, type YxcFields } from '../entity.ts';
import type { YxcTable } from '../table.ts';

/** What a call that writes works with. */
export interface Desk {
  tables: Record<YxcTableName, YxcTable>;
  writes: Writes;
  nextLineId(): string;
}

/** The code of every refusal: the real ones are not known. */
export const REFUSED = 2000001100;

const REFERENCES: Record<string, YxcTableName> = {
  customer: 'customers',
  supplier: 'suppliers',
  dept: 'departments',
  material: 'materials',
  stock: 'warehouses',
  unit: 'units',
  base_unit: 'units',
  parent: 'materialGroups',
  brand: 'brands',
  group: 'customerGroups',
};

/** The references that each list takes by number. For any other, `x_number` is ignored. */
const BY_NUMBER: Record<string, string[]> = {
  'scm/sal_out_bound': ['customer', 'material', 'stock', 'unit'],
  'scm/sal_in_bound': ['customer', 'material', 'stock', 'unit'],
  'scm/sal_order': ['customer', 'material'],
  'scm/pur_inbound': ['supplier', 'material', 'stock'],
  'scm/inv_other_in': [],
  'scm/inv_other_out': [],
  'bd/material': ['parent', 'brand'],
  'bd/customer': ['group'],
};

const NUMERIC = /^(qty|price|tax_price|cess|unit_cost|cost)$/;
const WRITE_ONLY = /^(id|bill_source|ignore_warn|operation_key)$/;
const BLANK = { id: '', number: '', name: '' };

export const takesSaves = ({ entity }: YxcTable) => entity.path in BY_NUMBER;

export function refuseIf(condition: unknown, message: string): void {
  if (condition) throw new Refusal(REFUSED, message);
}

/** A header or a line as it is stored, with its references resolved. */
function entered({ tables, writes }: Desk, path: string, sent: YxcFields, place = ''): YxcFields {
  const stored: YxcFields = {};
  for (const [field, value] of Object.entries(sent)) {
    const [, name = '', by] = /^(.+)_(id|number)$/.exec(field) ?? [];
    const table = REFERENCES[name];
    refuseIf(NUMERIC.test(field) && typeof value === 'string', `invalid value for double type: "${value}"`);
    if (value === null || WRITE_ONLY.test(field)) continue;
    if (!table) stored[field] = value;
    else if (by === 'id' || BY_NUMBER[path]?.includes(name)) {
      const entry = tables[table].views.entries.find((it) => it[by as 'id' | 'number'] === value);
      refuseIf(!entry, `${place}参数${by}[${value}]不存在`);
      const kept = entry?.number === writes.quirks.blankedReference ? undefined : entry;
      Object.assign(stored, reference(name, kept ?? BLANK));
    }
  }
  return stored;
}

function linesOf(desk: Desk, path: string, sent: unknown): YxcFields[] {
  refuseIf(!Array.isArray(sent) || !sent.length, '商品分录不能为空');
  return (sent as YxcFields[]).map((values, index) => {
    const place = `第${index + 1}行`;
    const line = entered(desk, path, values, place);
    for (const name of ['material', 'unit'])
      refuseIf(!line[`${name}_id`], `${place}基础资料"${name}"字段不能为空`);
    const price = line.price ?? line.tax_price ?? line.unit_cost ?? LIST_PRICE;
    const id = values.id ?? desk.nextLineId();
    return { id, seq: index + 1, ...reference('stock', BLANK), price, tax_price: price, ...line };
  });
}

/** Saves one record: over the one with its `id`, or else a new one. Gives its id and number. */
export function save(desk: Desk, table: YxcTable, sent: YxcFields): [id: string, number: string] {
  const { writes } = desk;
  const { path } = table.entity;
  const isBill = path.startsWith('scm/');
  const numberKey = isBill ? 'bill_no' : 'number';
  const old = sent.id ? table.find(String(sent.id)) : undefined;
  refuseIf(sent.id && !old, '数据不存在');
  const number = sent[numberKey] ?? old?.number;
  const isTaken = table.views.entries.some((other) => other !== old && other.number === number);
  refuseIf(isTaken && writes.quirks.duplicateCheck, `“单据编号”的组合值与其他表单重复：${number}`);
  refuseIf(writes.refusalsOf(number).length, writes.refusalsOf(number).join('；'));
  refuseIf(old && writes.isLocked(old.number), '单据正在被其他用户编辑，请稍后再试');

  const fields = entered(desk, path, sent);
  if (isBill) {
    refuseIf(old?.enabled, '单据已审核，不能修改');
    refuseIf(!/^\d{4}-\d\d-\d\d$/.test(String(sent.bill_date)), '单据日期的格式应为yyyy-MM-dd');
    refuseIf(writes.isClosed(sent.bill_date), '单据日期所在期间已结账');
    const party = BY_NUMBER[path]?.[0];
    refuseIf(party && !old && !fields[`${party}_id`], `基础资料"${party}"字段不能为空`);
    fields.material_entity = linesOf(desk, path, sent.material_entity);
  } else refuseIf(!old && !sent.name, '名称不能为空');

  if (path !== 'bd/material') delete fields.enable;

  if (old) {
    table.edit(old.id, fields);
    return [old.id, String(number)];
  }
  const given = writes.numberFor(number);
  return [table.add({ ...(isBill && { enable: 0 }), ...fields, [numberKey]: given }), given];
}
