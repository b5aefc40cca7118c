import { dates, listOf, named, references, texts } from '../records/fields.ts';
import type { Entity } from '../sources/entity.ts';

const contacts = listOf({
  id: 'id',
  ...texts('contact_person', 'mobile', 'phone', 'email', 'contact_address'),
});
const group = { ...named, parent_id: 'id', is_leaf: 'boolean' } as const;

export const currencies = {
  path: 'bd/currency',
  status: 'filter',
  fields: {
    ...named,
    rate: 'decimal',
    ...texts('exc_type', 'amt_precision', 'price_precision'),
    enable: 'integer',
  },
  detail: { sign: 'string', ...dates('create_time', 'modify_time') },
} as const satisfies Entity;

export const customers = {
  path: 'bd/customer',
  status: 'filter',
  fields: { ...named, ...texts('group_name', 'remark', 'enable') },
  detail: {
    group_id: 'id',
    ...texts('addr', 'bank_account'),
    modify_time: 'date',
    bomentity: contacts,
    custom_field: 'json',
  },
} as const satisfies Entity;

export const customerGroups = { path: 'bd/customer_group', fields: group } as const satisfies Entity;

export const suppliers = {
  path: 'bd/supplier',
  status: 'two-lists',
  fields: { ...named, ...references('group'), bank_account: 'string' },
  detail: { enable: 'string', bom_entity: contacts, custom_field: 'json' },
} as const satisfies Entity;

export const supplierGroups = {
  path: 'bd/supplier_group',
  status: 'untold',
  fields: group,
} as const satisfies Entity;

export const warehouses = {
  path: 'bd/store',
  status: 'filter',
  fields: { ...named, enable: 'string' },
  detail: texts('mobile', 'address'),
} as const satisfies Entity;

export const employees = {
  path: 'bd/emp',
  status: 'filter',
  fields: { ...named, ...texts('mobile', 'enable') },
  detail: references('department'),
} as const satisfies Entity;

export const departments = {
  path: 'bd/department',
  status: 'row',
  fields: { ...group, ...texts('long_number', 'full_name', 'enable') },
  detail: {},
} as const satisfies Entity;

export const settlementTypes = {
  path: 'bd/settlement_type',
  status: 'filter',
  fields: { id: 'id', name: 'string', enable: 'integer', is_default: 'boolean' },
} as const satisfies Entity;
