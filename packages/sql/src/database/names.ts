import { createHash } from 'node:crypto';

// PostgreSQL's limit, which is the lowest. Names are the same in every database.
const LONGEST_NAME_BYTES = 63;
const DEFAULT_NAMESPACE = 'default';
export const KEY_COLUMN = '_key';

const PLAIN_PART = /^[a-z\d\u4e00-\u9fff-]+(_[a-z\d\u4e00-\u9fff-]+)*$/;
// What MySQL refuses in a name, or what would not survive being printed.
const UNFIT_FOR_COLUMN = /[\p{Cc}\p{Surrogate}\u{10000}-\u{10ffff}]|^\s|\s$|^$/gu;

const fits = (name: string) => Buffer.byteLength(name) <= LONGEST_NAME_BYTES;

/** As much of `stem` as fits, then a digest of what the name stands for. */
function withDigest(stem: string, separator: string, identity: unknown, digits: number): string {
  const suffix =
    separator + createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, digits);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(LONGEST_NAME_BYTES - suffix.length));
  return stem.slice(0, read) + suffix;
}

/** `sync__name` or `sync__namespace__name`. Where that could be cut, folded or mistaken, it ends in a digest. */
export function viewName(name: string, namespace = DEFAULT_NAMESPACE): string {
  const parts = namespace === DEFAULT_NAMESPACE ? [name] : [namespace, name];
  const whole = ['sync', ...parts].join('__');
  if (fits(whole) && parts.every((part) => PLAIN_PART.test(part))) return whole;
  // No plain name has three underscores in a row.
  return withDigest(whole.toLowerCase().replace(/[^a-z\d\u4e00-\u9fff]/gu, '_'), '___', parts, 16);
}

// At least as coarse as any database's comparison of column names.
const folded = (name: string) => name.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase().toLowerCase();

/** A distinct column for each field: its own name if that is fit and still free, or else one that ends in a digest. */
export function columnNames(fields: readonly string[]): string[] {
  const taken = new Set([KEY_COLUMN]);
  return fields.map((field) => {
    const stem = field.replace(UNFIT_FOR_COLUMN, '_');
    let column = field;
    for (
      let attempt = 0;
      (attempt === 0 && stem !== field) || !fits(column) || taken.has(folded(column));
      attempt++
    ) {
      column = withDigest(stem, '_', [field, attempt], 8);
    }
    taken.add(folded(column));
    return column;
  });
}
