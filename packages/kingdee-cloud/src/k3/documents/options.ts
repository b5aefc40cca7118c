import { type DocumentOptions, documentOptionsShape, parseOptions } from '@sync/core';
import { z } from 'zod';
import { fieldKey, formName } from '../fields.ts';

/** Options of `documentSink`. */
export interface CloudDocumentOptions<Form extends string = string> extends DocumentOptions {
  /** The form id, as in `SAL_OUTSTOCK`. */
  form: Form;
  /** For master records of a form that is not known here: its key, as in `FDEPTID`. */
  masterKey?: string;
  /** The prompts to answer with yes. `STK_InvCheckResult` accepts negative stock. Default: none. */
  acceptPrompts?: readonly string[];
  /** The most documents in one call. Default 100. Lower it if the site cannot save that many before its time-out. */
  batchSize?: number;
  /** How the site spells the call that disables a master. Default `ExecuteOperation`. */
  operationName?: 'ExecuteOperation' | 'ExcuteOperation';
}

const MASTER_KEYS = new Map([
  ['BD_MATERIAL', 'FMATERIALID'],
  ['BD_CUSTOMER', 'FCUSTID'],
  ['BD_SUPPLIER', 'FSupplierId'],
  ['BD_STOCK', 'FStockId'],
  ['BD_UNIT', 'FUNITID'],
  ['BD_CURRENCY', 'FCURRENCYID'],
]);

const schema = z.strictObject({
  form: formName,
  ...documentOptionsShape,
  masterKey: fieldKey.optional(),
  acceptPrompts: z.array(z.string().regex(/^\w+$/, 'expected a flag, as in STK_InvCheckResult')).default([]),
  batchSize: z.int().min(1).max(500).default(100),
  operationName: z.enum(['ExecuteOperation', 'ExcuteOperation']).default('ExecuteOperation'),
});

/** The checked options, with the keys that the form's kind implies. */
export function resolveForm(options: CloudDocumentOptions) {
  const parsed = parseOptions('documentSink', schema, options);
  const masterKey = parsed.masterKey ?? MASTER_KEYS.get(parsed.form.toUpperCase());
  return masterKey
    ? ({
        ...parsed,
        kind: 'master',
        idKey: masterKey,
        numberKey: 'FNumber',
        offKey: 'FForbidStatus',
      } as const)
    : ({ ...parsed, kind: 'bill', idKey: 'FID', numberKey: 'FBillNo', offKey: 'FCancelStatus' } as const);
}

export type Form = ReturnType<typeof resolveForm>;
