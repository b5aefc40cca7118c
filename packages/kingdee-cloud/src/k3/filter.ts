import { formatWallTime, plainNumber, SyncError } from '@sync/core';
import { z } from 'zod';

type Scalar = string | number | bigint | boolean | Date;

/** What a {@link filter} template takes: a value, a list for `in`, or another filter. */
export type FilterValue = Scalar | readonly Scalar[] | Filter;

/** A condition on rows, made by {@link filter}. It is a class so that parsed input can never pass for one. */
export class Filter {
  readonly parts: readonly string[];
  readonly values: readonly FilterValue[];

  constructor(parts: readonly string[], values: readonly FilterValue[]) {
    this.parts = parts;
    this.values = values;
  }
}

/** A {@link filter}, or `{ raw }` for finished text that you trust, such as a setting. */
export type Where = Filter | { raw: string };

const QUOTED = /'[^']*'/g;
// Each of these could hide a quote or a bracket from the check below, or end the condition early.
const FORBIDDEN = /--|\/\*|[;"`[\]\\]/;

function refuse(problem: string): never {
  throw new SyncError('INVALID_OPTION', `The filter ${problem}`);
}

/** Makes sure that the text stays inside the brackets that are put round it. */
function checkText(parts: readonly string[]): void {
  const outsideQuotes = parts.map((part) => part.replace(QUOTED, ' ')).join(' ');
  if (outsideQuotes.includes("'")) {
    refuse('has an unclosed quote, or a value inside quotes. Values are quoted for you.');
  }
  const forbidden = FORBIDDEN.exec(outsideQuotes);
  if (forbidden) refuse(`has ${forbidden[0]} outside quotes. Write one condition, with no comments.`);
  let depth = 0;
  for (const [bracket] of outsideQuotes.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth < 0) break;
  }
  if (depth !== 0) refuse('has unbalanced brackets.');
}

export const whereOption = z.union(
  [z.instanceof(Filter), z.strictObject({ raw: z.string() }).transform(({ raw }) => new Filter([raw], []))],
  'expected filter`…`, or { raw } for text that you trust',
);

export const quote = (text: string) => `'${text.replaceAll("'", "''")}'`;

function literal(value: unknown, timeZone: string): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'boolean') return value ? "'1'" : "'0'";
  if (typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return plainNumber(value);
  if (value instanceof Date && !Number.isNaN(value.getTime())) return quote(formatWallTime(value, timeZone));
  return refuse(
    `cannot hold ${Object(value) === value ? 'this object' : String(value)}. Give text, an exact number, a bigint, a boolean or a Date, and write "is null" to match nulls.`,
  );
}

function valueText(value: unknown, timeZone: string): string {
  if (!Array.isArray(value)) return literal(value, timeZone);
  if (value.length === 0) refuse('has an empty list, which "in" cannot take. Leave that condition out.');
  return `(${Array.from(value, (item) => literal(item, timeZone)).join(',')})`;
}

/** A filter as `FilterString` text, in brackets so that an `or` in it binds nothing outside. Blank text gives `''`. */
export function filterText({ parts, values }: Filter, timeZone: string): string {
  checkText(parts);
  const texts = values.map((value) =>
    value instanceof Filter ? filterText(value, timeZone) : valueText(value, timeZone),
  );
  // The spaces keep a value from merging with its neighbours, as -1 would after a minus.
  const text = parts
    .flatMap((part, i) => [part.trim(), texts[i]])
    .filter(Boolean)
    .join(' ');
  return text && `(${text})`;
}

/**
 * A condition whose values can only be values. Text is quoted, a `Date` becomes the server's wall time, and an
 * array becomes a list for `in`.
 *
 * @example
 * ```ts
 * import { filter } from '@sync/kingdee-cloud';
 *
 * export const where = filter`FUseOrgId.FNumber = ${'100'} and FDocumentStatus in ${['B', 'C']}`;
 * ```
 */
export function filter(parts: TemplateStringsArray, ...values: FilterValue[]): Filter {
  if (!Array.isArray(parts?.raw)) refuse('must be a tagged template, as in filter`FNumber = 1`.');
  return new Filter(parts, values);
}
