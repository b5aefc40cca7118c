export { createKingdeeYxc, type KingdeeYxc } from './client.ts';
export type { YxcDocument } from './documents/models.ts';
export type { YxcDocumentOptions } from './documents/options.ts';
export type { KingdeeYxcOptions, YxcRequest } from './gateway/gateway.ts';
export type { YxcFields } from './records/fields.ts';
export type { YxcListOptions, YxcSourceOptions } from './sources/options.ts';
