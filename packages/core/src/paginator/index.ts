export type { PagedSourceOptions, PageReply, PageRequest } from './paged-options.ts';
export { pagedSource } from './paged-source.ts';
