export type { Connection } from './connection.ts';
export { type Shared, type Sharing, type SharingOptions, shareThroughRedis } from './sharing/share.ts';
export { createWorker, type FleetWorker } from './worker/create-worker.ts';
export type { WorkerOptions } from './worker/options.ts';
