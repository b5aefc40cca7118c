import { untranslatable } from './refuse.ts';

/** What one of the platform's variables stands for. */
export type Variable =
  { role: 'since'; lookbackMs?: number } | { role: 'until' | 'page' | 'pageSize' | 'columns' };

const ROLES = {
  LAST_SYNC_TIME: 'since',
  CURRENT_TIME: 'until',
  PAGINATION_START_PAGE: 'page',
  PAGINATION_START_ROW: 'page',
  PAGINATION_PAGE_SIZE: 'pageSize',
  MAIN_REQUEST: 'columns',
} as const;
const UNIT_MS = { DAYS: 86_400_000, HOURE: 3_600_000, MINUTE: 60_000 };

const NAME = `${Object.keys(ROLES).join('|')}|(DAYS|HOURE|MINUTE)_AGO_(\\d{1,4})`;
// The client formats times itself, so a format, or the zeros that make milliseconds, can be dropped.
const VARIABLE = new RegExp(`^\\{{0,2} ?(${NAME})(?: ?\\| ?(?:date[tT]ime|date))? ?\\}{0,2}(?:000)?$`);
// The platform also substitutes variables that have no braces.
const EXPRESSION = new RegExp(
  `${NAME}|_AGO_|LAST_WRITE_TIME|MAX_DATA_ID|\\{ ?[{$a-zA-Z_]|\\}\\}|\\$\\{|_function|_findCollection|_mongoQuery`,
);

/** The variable that makes up the whole of `value`, if one does. */
export function variableIn(value: unknown): Variable | undefined {
  const match = typeof value === 'string' && VARIABLE.exec(value.trim());
  if (!match) return undefined;
  const [, name, unit, count] = match;
  if (!unit) return { role: ROLES[name as keyof typeof ROLES] };
  return { role: 'since', lookbackMs: Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS] };
}

/** Gives `value` back, unless the platform would have evaluated it. */
export function constant<T>(value: T, path: string): T {
  if (!EXPRESSION.test(String(value))) return value;
  throw untranslatable(path, 'expressions are never evaluated. Write a constant, or the strategy in code');
}
