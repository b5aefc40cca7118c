import { constant, variableIn } from '../document/expression.ts';
import { untranslatable } from '../document/refuse.ts';

/** A `FilterString`, parted into its time window and the rest. */
export interface Filter {
  changedAt: string[];
  lookbackMs?: number;
  fixed: string[];
}

const TOKEN = /'[^']*'|[()']|\b(?:and|or)\b/gi;
const COMPARISON = /^([\w.]+)\s*([<>])=?\s*'([^']*)'$/;

/** Splits at each `and` or `or` that stands outside quotes and brackets. */
function split(text: string, operator: 'and' | 'or', path: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '(') depth++;
    if (token === ')') depth--;
    if (depth < 0 || token === "'") throw untranslatable(path, 'its quotes or brackets do not pair up');
    if (depth > 0 || token.toLowerCase() !== operator) continue;
    parts.push(text.slice(start, index).trim());
    start = index + token.length;
  }
  if (depth > 0) throw untranslatable(path, 'its quotes or brackets do not pair up');
  return [...parts, text.slice(start).trim()];
}

/** The bounds that a term such as `(A >= '{{…}}' or B >= '{{…}}')` consists of, if it has nothing else. */
function boundsIn(term: string) {
  const bounds = term
    .replaceAll(/[()]/g, ' ')
    .split(/\sor\s/i)
    .map((comparison) => {
      const [, field = '', operator, value] = COMPARISON.exec(comparison.trim()) ?? [];
      const variable = variableIn(value);
      if (variable?.role === 'since' && operator === '>') return { field, ...variable };
      if (variable?.role === 'until' && operator === '<') return { field, role: 'until' as const };
      return undefined;
    });
  return bounds.every((bound) => bound !== undefined) ? bounds : undefined;
}

/** Finds the time window in a filter. Any other use of a variable is refused. */
export function parseFilter(text: string, path: string): Filter {
  const filter: Filter = { changedAt: [], fixed: [] };
  const ended: string[] = [];
  // "and" binds tighter, so with an "or" at the top no part of the filter can be taken out alone.
  for (const term of split(text, 'or', path).length > 1 ? [`(${text})`] : split(text, 'and', path)) {
    const bounds = boundsIn(term);
    if (!bounds) filter.fixed.push(constant(term, path));
    else if (bounds.every(({ role }) => role === 'until')) ended.push(...bounds.map(({ field }) => field));
    else if (bounds.every((bound) => bound.role === 'since') && filter.changedAt.length === 0) {
      filter.changedAt = bounds.map(({ field }) => field);
      filter.lookbackMs = Math.max(...bounds.map(({ lookbackMs }) => lookbackMs ?? 0)) || undefined;
    } else throw untranslatable(path, 'a query can have only one time window');
  }
  if (ended.some((field) => !filter.changedAt.includes(field))) {
    throw untranslatable(path, 'the time window has an end but no start');
  }
  return filter;
}
