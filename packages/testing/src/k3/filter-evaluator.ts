import type { Comparison, Condition, Operand } from './filter-parser.ts';
import { type Cell, type ColumnType, compareCells, comparers } from './values.ts';

/** How to read one field of a row. */
export interface Column<Row> {
  type: ColumnType;
  read(row: Row): Cell;
}

/** SQL's three-valued logic: `null` is unknown. */
type Test<Row> = (row: Row) => boolean | null;

const HOLDS: Record<Comparison, (order: number) => boolean> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
};

const LITERALS: Record<ColumnType, RegExp> = {
  text: /^/,
  number: /^-?\d+(\.\d+)?$/,
  boolean: /^[01]$/,
  date: /^\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d{1,7})?)?$/,
};

/** A literal as a value of the column that it is compared with. */
function literal(operand: Exclude<Operand, { field: string }>, type: ColumnType): string | number {
  const text = 'text' in operand ? operand.text : operand.number;
  // The database would convert every row of a text column to a number, and fail on the first that is none.
  if (!LITERALS[type].test(text) || (type === 'text' && 'number' in operand)) {
    throw new SyntaxError(`${text} is not a ${type} value`);
  }
  return type === 'number' && String(Number(text)) === text ? Number(text) : text;
}

function likePattern(pattern: string): RegExp {
  const source = pattern.replace(/\[(.)\]|(.)/gs, (_, escaped = '', plain = '') => {
    if (plain === '%' || plain === '_') return plain === '%' ? '.*' : '.';
    return (escaped || plain).replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
  });
  return new RegExp(`^${source}$`, 'is');
}

/** Turns a condition into a test of rows. `column` throws for a field that the form lacks. */
export function compileFilter<Row>(condition: Condition, column: (field: string) => Column<Row>): Test<Row> {
  const compile = (term: Condition) => compileFilter(term, column);
  const columnOf = (operand: Operand, type: ColumnType = 'text' in operand ? 'text' : 'number') => {
    if ('field' in operand) return column(operand.field);
    const value = literal(operand, type);
    return { type, read: () => value };
  };

  if ('terms' in condition) {
    const tests = condition.terms.map(compile);
    const decisive = condition.op === 'or';
    return (row) => {
      let result: boolean | null = !decisive;
      for (const test of tests) {
        const verdict = test(row);
        if (verdict === decisive) return decisive;
        if (verdict === null) result = null;
      }
      return result;
    };
  }
  if (condition.op === 'not') {
    const test = compile(condition.term);
    return (row) => {
      const verdict = test(row);
      return verdict === null ? null : !verdict;
    };
  }
  const left = columnOf(condition.left);
  if (condition.op === 'null') return (row) => left.read(row) === null;
  if (condition.op === 'like') {
    const pattern = likePattern(condition.pattern);
    return (row) => (left.read(row) === null ? null : pattern.test(String(left.read(row))));
  }
  const right = columnOf(condition.right, left.type);
  const [holds, compare] = [HOLDS[condition.op], comparers[left.type]];
  return (row) => {
    const a = left.read(row);
    const b = right.read(row);
    return a === null || b === null ? null : holds(compare(a, b));
  };
}

/** The least value of `key` that can meet the condition, or null: where an index lets a scan start. */
export function lowerBound(condition: Condition, key: string, type: ColumnType): Cell {
  if ('terms' in condition) {
    const bounds = condition.terms.map((term) => lowerBound(term, key, type));
    return bounds.sort((a, b) => compareCells(type, a, b)).at(condition.op === 'or' ? 0 : -1) ?? null;
  }
  if (condition.op !== '=' && condition.op !== '>' && condition.op !== '>=') return null;
  const { left, right } = condition;
  const onKey = 'field' in left && left.field.toLowerCase() === key.toLowerCase();
  return onKey && !('field' in right) ? literal(right, type) : null;
}
