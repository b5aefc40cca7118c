/** A field key or a literal. A number keeps its digits. */
export type Operand = { field: string } | { text: string } | { number: string };

export type Comparison = '=' | '<>' | '>' | '>=' | '<' | '<=';

/** A parsed `FilterString`. */
export type Condition =
  | { op: 'and' | 'or'; terms: Condition[] }
  | { op: 'not'; term: Condition }
  | { op: 'null'; left: Operand }
  | { op: 'like'; left: Operand; pattern: string }
  | { op: Comparison; left: Operand; right: Operand };

const TOKEN = /'(?:[^']|'')*'|-?\d+(?:\.\d+)?|[a-z_][\w.]*|<>|!=|>=|<=|\S/gi;
const COMPARISONS: Comparison[] = ['=', '<>', '>', '>=', '<', '<='];

/** Parses a `FilterString` with SQL's precedence, or throws a `SyntaxError`. */
export function parseFilter(text: string): Condition {
  const tokens = text.match(TOKEN) ?? [];
  let at = 0;

  const take = (word: string) => tokens[at]?.toLowerCase() === word && ++at > 0;
  function fail(): never {
    throw new SyntaxError(`unexpected ${tokens[at] ?? 'end'}`);
  }
  const need = (word: string) => take(word) || fail();
  const negated = (not: boolean, term: Condition): Condition => (not ? { op: 'not', term } : term);

  function separated<T>(separator: string, item: () => T): T[] {
    const items = [item()];
    while (take(separator)) items.push(item());
    return items;
  }

  function operand(): Operand {
    const token = tokens[at] ?? '';
    if (!/^(?:'.|-?\d|[a-z_])/is.test(token)) fail();
    at++;
    if (token.startsWith("'")) return { text: token.slice(1, -1).replaceAll("''", "'") };
    return /^[-\d]/.test(token) ? { number: token } : { field: token };
  }

  function predicate(): Condition {
    const left = operand();
    if (take('is')) {
      const not = take('not');
      need('null');
      return negated(not, { op: 'null', left });
    }
    const op = take('!=') ? '<>' : COMPARISONS.find(take);
    if (op) return { op, left, right: operand() };
    const not = take('not');
    if (take('like')) {
      const right = operand();
      return 'text' in right ? negated(not, { op: 'like', left, pattern: right.text }) : fail();
    }
    need('in');
    need('(');
    const terms = separated(',', (): Condition => ({ op: '=', left, right: operand() }));
    need(')');
    return negated(not, { op: 'or', terms });
  }

  function factor(): Condition {
    if (take('not')) return { op: 'not', term: factor() };
    if (!take('(')) return predicate();
    const inner = disjunction();
    need(')');
    return inner;
  }

  const conjunction = (): Condition => ({ op: 'and', terms: separated('and', factor) });
  const disjunction = (): Condition => ({ op: 'or', terms: separated('or', conjunction) });

  if (tokens.length === 0) return { op: 'and', terms: [] };
  const condition = disjunction();
  return at === tokens.length ? condition : fail();
}
