import { listOf, named, references, texts } from '../records/fields.ts';
import type { Entity } from '../sources/entity.ts';

export const materials = {
  path: 'bd/material',
  status: 'two-lists',
  fields: {
    ...named,
    ...texts('short_name', 'model', 'barcode', 'help_code', 'remark', 'url', 'check_type'),
    ...references('parent', 'brand', 'base_unit'),
    purchase_unit_id: 'string',
    ...references('stock'),
    ...texts('producing_pace', 'pro_license'),
    is_multi_unit: 'boolean',
    is_serial: 'boolean',
    is_batch: 'boolean',
    is_weight: 'boolean',
    is_kf_period: 'boolean',
    is_asst_attr: 'boolean',
    mul_label: listOf(named),
    units: listOf({ ...texts('id', 'unit_id', 'unitid_name', 'conversion_unit_id'), coefficient: 'decimal' }),
  },
  detail: {
    ...texts('enable', 'sale_unit_id', 'store_unit_id', 'aux_unit_id', 'aux_unit_name', 'cost_method'),
    tax_rate: 'decimal',
    is_sale: 'boolean',
    is_purchase: 'boolean',
    price_entity: 'json',
    barcode_entity: 'json',
    custom_field: 'json',
    modify_time: 'string',
  },
} as const satisfies Entity;

export const units = {
  path: 'bd/measure_unit',
  status: 'two-lists',
  fields: { ...named, precision: 'string' },
  detail: { ...texts('enable', 'create_time', 'modify_time'), conversion_type: 'integer' },
} as const satisfies Entity;

export const unitConversions = {
  path: 'bd/material_unit',
  fields: {
    ...texts('id', 'material_id', 'unit_id', 'unit_name', 'conversion_unit_id', 'conversion_unit_name'),
    coefficient: 'decimal',
  },
  detail: {},
} as const satisfies Entity;

export const materialGroups = {
  path: 'bd/material_group',
  alwaysFull: true,
  fields: { ...named, parent_id: 'string', is_leaf: 'boolean' },
  detail: texts('modify_time'),
} as const satisfies Entity;

export const brands = {
  path: 'bd/material_brand',
  status: 'filter',
  fields: { ...named, ...texts('parent_id', 'enable') },
  detail: texts('modify_time'),
} as const satisfies Entity;
