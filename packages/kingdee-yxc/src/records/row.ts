import { z } from 'zod';
import { asText, recordSchema, type YxcFields } from './fields.ts';

/** A record of any list, as the sources handle it. */
export interface Row {
  [field: string]: unknown;
  /** Why the record cannot be used. A run sets it aside with this reason. */
  sync_problem?: string;
}

/** What every record may have. */
export type Checked = Pick<Row, 'sync_problem'>;

export const withProblem = (row: Row, problem: string): Row => ({ ...row, sync_problem: problem });

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const CONTACT_FIELD =
  /(^|_)(mobile|phone|telephone|tel|email|addr|address|bank_account|id_number|qq|wechat|birthday|contact_info)$/;

export function decrypted(value: unknown, decrypt: (text: string) => string, field = ''): unknown {
  if (typeof value === 'string') return CONTACT_FIELD.test(field) ? decrypt(value) : value;
  if (Array.isArray(value)) return value.map((item) => decrypted(item, decrypt, field));
  if (!isRow(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, decrypted(item, decrypt, name)]),
  );
}

function describe(error: unknown): string {
  if (!(error instanceof z.core.$ZodError)) return error instanceof Error ? error.message : String(error);
  const issues = error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'row'}: ${message}`);
  return `The record does not fit its declared fields (${issues.join('; ')}). Correct it, or declare the field in "fields".`;
}

/** Gives the function that types what the API sent. A row that does not fit is marked, and stops no other. */
export function rowReader(catalogue: YxcFields, added: YxcFields, decrypt?: (text: string) => string) {
  const schema = z.compile(recordSchema(catalogue, added));
  return (sent: unknown): Row => {
    try {
      return schema.parse(decrypt ? decrypted(sent, decrypt) : sent);
    } catch (error) {
      return withProblem(isRow(sent) ? { ...sent, id: asText(sent.id) } : { sent }, describe(error));
    }
  };
}
