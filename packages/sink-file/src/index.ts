export { type FileSinkOptions, fileSink } from './file-sink.ts';
export { type FileSourceOptions, fileSource } from './file-source.ts';
export type { ReconciliationWording } from './reconciliation/options.ts';
export { saveReconciliation } from './reconciliation/save.ts';
export { summarizeReconciliation } from './reconciliation/summary.ts';
