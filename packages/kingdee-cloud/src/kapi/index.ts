export { createKingdeeKapi, type KapiEntity, type KapiRequest, type KingdeeKapi } from './client.ts';
export type { KapiFields, KapiRecord } from './fields.ts';
export type { KingdeeKapiOptions } from './options.ts';
export type { KapiQueryOptions } from './query-options.ts';
