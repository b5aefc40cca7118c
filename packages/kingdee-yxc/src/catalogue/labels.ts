import type { FieldDeclaration, FieldTypes } from '@sync/core';
import { type Fields, isList } from '../records/fields.ts';

type Labels = Readonly<Record<string, string>>;

/** Whole fields, and the records that `_id`, `_number` and `_name` fields refer to. */
const LABELS: Labels = {
  id: '内码',
  number: '编码',
  name: '名称',
  enable: '启用状态',
  remark: '备注',
  create_time: '创建时间',
  modify_time: '修改时间',
  custom_field: '自定义字段',
  is_leaf: '是否末级',
  is_default: '是否默认',
  long_number: '长编码',
  full_name: '全称',
  parent: '上级',
  group: '分类',
  brand: '品牌',
  material: '商品',
  unit: '单位',
  base_unit: '基本单位',
  purchase_unit: '采购单位',
  sale_unit: '销售单位',
  store_unit: '库存单位',
  aux_unit: '辅助单位',
  conversion_unit: '换算单位',
  unitid: '单位',
  stock: '仓库',
  in_stock: '调入仓库',
  out_stock: '调出仓库',
  sp: '仓位',
  aux_prop: '辅助属性',
  customer: '客户',
  supplier: '供应商',
  dept: '部门',
  department: '部门',
  bill_no: '单据编号',
  bill_date: '单据日期',
  bill_status: '单据状态',
  total_amount: '单据金额',
  material_entity: '商品明细',
  seq: '行号',
  batch_no: '批次',
  qty: '数量',
  valid_qty: '可用数量',
  price: '单价',
  amount: '金额',
  all_amount: '价税合计',
  cost: '成本',
  kf_date: '生产日期',
  valid_date: '有效日期',
  model: '规格型号',
  barcode: '条形码',
  help_code: '助记码',
  url: '图片地址',
  check_type: '商品类型',
  producing_pace: '产地',
  pro_license: '生产许可证',
  is_multi_unit: '启用多单位',
  is_serial: '启用序列号',
  is_batch: '启用批次',
  is_weight: '启用称重',
  is_kf_period: '启用保质期',
  is_asst_attr: '启用辅助属性',
  is_sale: '可销售',
  is_purchase: '可采购',
  mul_label: '商品标签',
  units: '多单位',
  coefficient: '换算率',
  cost_method: '成本计算方法',
  tax_rate: '税率',
  price_entity: '价格明细',
  barcode_entity: '条码明细',
  precision: '数量小数位数',
  conversion_type: '换算类型',
  rate: '汇率',
  exc_type: '汇率类型',
  amt_precision: '金额小数位数',
  price_precision: '单价小数位数',
  sign: '币别符号',
  addr: '地址',
  address: '地址',
  bank_account: '银行账号',
  bomentity: '联系人',
  bom_entity: '联系人',
  contact_person: '联系人',
  contact_address: '联系地址',
  mobile: '手机',
  phone: '座机',
  email: '邮箱',
};

const PARTS: Labels = { id: '内码', number: '编码', name: '名称' };

/** Types and labels, for the engine. A field with a zod schema is typed by its values. */
export function declarationsOf(fields: Fields, own: Labels = {}): FieldTypes {
  const labels = new Map(Object.entries({ ...LABELS, ...own }));
  function labelOf(name: string): string | undefined {
    const [, referred = '', part = ''] = /^(.+)_(id|number|name)$/.exec(name) ?? [];
    return labels.get(name) ?? (labels.has(referred) ? `${labels.get(referred)}${PARTS[part]}` : undefined);
  }
  const declared = Object.entries(fields).map(([name, type]): [string, FieldDeclaration] => {
    const label = labelOf(name);
    if (isList(type)) return [name, { type: 'json', label, fields: declarationsOf(type.items) }];
    return [name, { type: typeof type === 'string' ? type : 'unknown', label }];
  });
  return Object.fromEntries(declared);
}
