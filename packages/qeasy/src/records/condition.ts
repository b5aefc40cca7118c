import { compareNumber, isNumber } from 'lossless-json';
import { constant } from '../document/expression.ts';
import type { Term } from '../document/metadata.ts';
import { untranslatable } from '../document/refuse.ts';
import { isRow, type Row, valueAt } from './row.ts';

interface Test {
  path: string[];
  strict: boolean;
  passes(value: unknown): boolean;
}

/** Numbers compare exactly. Codes such as `007`, and times, compare as text. */
function compare(value: unknown, wanted: string): number {
  const text = String(value);
  if (isNumber(text) && isNumber(wanted)) return compareNumber(text, wanted);
  return text === wanted ? 0 : text < wanted ? -1 : 1;
}

function predicateOf({ logic, value: given }: Term, path: string): Test['passes'] {
  const wanted = constant(String(given ?? ''), path);
  const isEmpty = (value: unknown) => (value ?? '') === '';
  const [low = '', high, ...more] = wanted.split(',').map((bound) => bound.trim());
  if (logic === 'between' && (!low || !high || more.length)) {
    throw untranslatable(path, 'expected two bounds, as in "1,5"');
  }
  const predicates: Record<Term['logic'], Test['passes']> = {
    eq: (value) => compare(value ?? '', wanted) === 0,
    neq: (value) => compare(value ?? '', wanted) !== 0,
    gt: (value) => !isEmpty(value) && compare(value, wanted) > 0,
    egt: (value) => !isEmpty(value) && compare(value, wanted) >= 0,
    lt: (value) => !isEmpty(value) && compare(value, wanted) < 0,
    elt: (value) => !isEmpty(value) && compare(value, wanted) <= 0,
    between: (value) => !isEmpty(value) && compare(value, low) >= 0 && compare(value, high ?? '') <= 0,
    like: (value) => String(value ?? '').includes(wanted),
    notlike: (value) => !String(value ?? '').includes(wanted),
    isnull: isEmpty,
    notnull: (value) => !isEmpty(value),
  };
  return predicates[logic];
}

const linePasses = (line: unknown, { path, passes }: Test) => passes(valueAt(line, path.slice(1)));

function linesUnder(record: Row, { path }: Test): unknown[] | undefined {
  const lines = path.length > 1 && valueAt(record, path.slice(0, 1));
  return Array.isArray(lines) ? lines : undefined;
}

function admits(record: Row, test: Test): boolean {
  const lines = linesUnder(record, test);
  if (!lines) return test.passes(valueAt(record, test.path));
  return !test.strict || lines.every((line) => linePasses(line, test));
}

/**
 * Compiles `[[a, b], [c]]`, which means (a and b) or c. The result gives a record without its failing lines, or
 * `null` if the record itself fails. Fields of the `flattened` list may go by their flat names.
 */
export function compileCondition(condition: Term[][], flattened?: string): (record: Row) => Row | null {
  const groups = condition.map((terms, group) =>
    terms.map((term, index): Test => {
      const at = `source.condition[${group}][${index}]`;
      const field = constant(term.field, `${at}.field`);
      const isFlat = flattened && field.startsWith(`${flattened}_`);
      return {
        path: isFlat ? [flattened, field.slice(flattened.length + 1)] : field.split('.'),
        strict: term.strictMode ?? false,
        passes: predicateOf(term, `${at}.value`),
      };
    }),
  );
  if (groups.length === 0) return (record) => record;

  return (record) => {
    const met = groups.filter((tests) => tests.every((test) => admits(record, test)));
    if (met.length === 0) return null;
    const kept = Object.entries(record).map(([field, value]) => {
      if (!Array.isArray(value)) return [field, value];
      const onLines = met.map((tests) => tests.filter(({ path }) => path.length > 1 && path[0] === field));
      const passes = (line: unknown) =>
        onLines.some((tests) => tests.every((test) => linePasses(line, test)));
      return [field, value.filter((line) => !isRow(line) || passes(line))];
    });
    return Object.fromEntries(kept);
  };
}
