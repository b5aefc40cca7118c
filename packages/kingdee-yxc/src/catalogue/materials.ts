import { dates, ids, listOf, named, references, texts } from '../records/fields.ts';
import type { Entity } from '../sources/entity.ts';

export const materials = {
  path: 'bd/material',
  labels: { parent: '商品类别' },
  status: 'two-lists',
  fields: {
    ...named,
    ...texts('model', 'barcode', 'help_code', 'remark', 'url', 'check_type'),
    ...references('parent', 'brand', 'base_unit'),
    purchase_unit_id: 'id',
    ...references('stock'),
    ...texts('producing_pace', 'pro_license'),
    is_multi_unit: 'boolean',
    is_serial: 'boolean',
    is_batch: 'boolean',
    is_weight: 'boolean',
    is_kf_period: 'boolean',
    is_asst_attr: 'boolean',
    mul_label: listOf(named),
    units: listOf({
      ...ids('id', 'unit_id', 'conversion_unit_id'),
      unitid_name: 'string',
      coefficient: 'decimal',
    }),
  },
  detail: {
    ...ids('sale_unit_id', 'store_unit_id', 'aux_unit_id'),
    ...texts('enable', 'aux_unit_name', 'cost_method'),
    tax_rate: 'decimal',
    is_sale: 'boolean',
    is_purchase: 'boolean',
    price_entity: 'json',
    barcode_entity: 'json',
    custom_field: 'json',
    modify_time: 'date',
  },
} as const satisfies Entity;

export const units = {
  path: 'bd/measure_unit',
  status: 'two-lists',
  fields: { ...named, precision: 'string' },
  detail: { enable: 'string', ...dates('create_time', 'modify_time'), conversion_type: 'integer' },
} as const satisfies Entity;

export const unitConversions = {
  path: 'bd/material_unit',
  fields: {
    ...ids('id', 'material_id', 'unit_id', 'conversion_unit_id'),
    ...texts('unit_name', 'conversion_unit_name'),
    coefficient: 'decimal',
  },
  detail: {},
} as const satisfies Entity;

export const materialGroups = {
  path: 'bd/material_group',
  alwaysFull: true,
  status: 'untold',
  fields: { ...named, is_leaf: 'boolean', ...dates('create_time', 'modify_time') },
  detail: ids('parent_id'),
  needsDetail: true,
} as const satisfies Entity;

export const brands = {
  path: 'bd/material_brand',
  status: 'filter',
  fields: { ...named, parent_id: 'id', enable: 'string' },
  detail: dates('modify_time'),
} as const satisfies Entity;
