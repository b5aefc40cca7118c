import { asText, type Fields, isBlank, isList, READERS } from './fields.ts';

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

/** A value that is not of its declared type. */
class Misfit extends Error {}

type Read = (value: unknown) => unknown;

function fieldReader(name: string, type: Fields[string]): Read {
  const refuse = (problem: string): never => {
    throw new Misfit(`${name}${problem}`);
  };
  if (typeof type === 'string') {
    const read = READERS[type];
    return (value) => {
      const typed = read(value);
      return typed === undefined ? refuse(`: expected ${type}`) : typed;
    };
  }
  if (!isList(type)) {
    return (value) => {
      const { data, error } = type.safeParse(value);
      const [issue] = error?.issues ?? [];
      return issue ? refuse(`${['', ...issue.path].join('.')}: ${issue.message}`) : data;
    };
  }
  const read = recordReader(type.items, `${name}.`);
  return (value) =>
    Array.isArray(value) ? value.map(read) : isBlank(value) ? [] : refuse(': expected a list');
}

/** Copies a record, and types it. A field that was not sent stays absent: a blank would hide a wrong name. */
function recordReader(fields: Fields, above = ''): (sent: unknown) => Row {
  const declared = Object.entries(fields).map(([name, type]) => ({
    name,
    read: fieldReader(above + name, type),
    // A schema decides for itself whether its field may be absent.
    always: typeof type !== 'string' && !isList(type),
  }));
  return (sent) => {
    if (!isRow(sent)) throw new Misfit(`${above.slice(0, -1) || 'row'}: expected an object`);
    // V8 gives each bare spread that later gains a field a hidden class of its own, which makes all work on it slow.
    const row: Row = { __proto__: Object.prototype, ...sent };
    for (const { name, read, always } of declared) {
      const value = sent[name];
      if (value === undefined && !always) continue;
      const typed = read(value);
      if (typed !== value) row[name] = typed;
    }
    return row;
  };
}

function describe(error: unknown): string {
  if (!(error instanceof Misfit)) return error instanceof Error ? error.message : String(error);
  return `The record does not fit its declared fields (${error.message}). Correct it, or declare the field in "fields".`;
}

/** Gives the function that types what the API sent. A row that does not fit is marked, and stops no other. */
export function rowReader(fields: Fields, decrypt?: (text: string) => string) {
  const read = recordReader(fields);
  return (sent: unknown): Row => {
    try {
      return read(decrypt ? decrypted(sent, decrypt) : sent);
    } catch (error) {
      return withProblem(isRow(sent) ? { ...sent, id: asText(sent.id) } : { sent }, describe(error));
    }
  };
}
