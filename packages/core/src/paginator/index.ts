export type { KeysetRequest, KeysetSourceOptions } from './keyset-options.ts';
export { keysetSource } from './keyset-source.ts';
export type { PagedSourceOptions, PageReply, PageRequest } from './paged-options.ts';
export { pagedSource } from './paged-source.ts';
