export type { AuxiliaryDataOptions, AuxiliaryEntry } from './k3/auxiliary-data.ts';
export type { BillQueryOptions, CloudRecord } from './k3/bill-query-options.ts';
export { createKingdeeCloud, type KingdeeCloud, type KingdeeCloudRequest } from './k3/client.ts';
export type { FormDescription, FormField } from './k3/describe.ts';
export type { CloudFields, CloudFieldType } from './k3/fields.ts';
export { type Filter, filter } from './k3/filter.ts';
export type { KingdeeCloudOptions } from './k3/options.ts';
export * from './kapi/index.ts';
