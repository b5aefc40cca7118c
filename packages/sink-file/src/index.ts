export type { ReconciliationWording } from './reconciliation/options.ts';
export { saveReconciliation } from './reconciliation/save.ts';
export { summarizeReconciliation } from './reconciliation/summary.ts';
