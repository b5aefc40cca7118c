export type { ComparedField, ReconcileOptions, ReconcileSide } from './options.ts';
export type {
  ComparedValues,
  DifferentKey,
  DuplicateKey,
  FieldDifference,
  Reconciliation,
  SideTotals,
  UnkeyedRecord,
  UnpairedKey,
} from './result.ts';
