import { constant, variableIn } from './expression.ts';
import type { Entry, Metadata } from './metadata.ts';
import { untranslatable } from './refuse.ts';

type Scalar = string | number | boolean;

/** An entry of the metadata, with its place there. */
export interface Parameter extends Entry {
  path: string;
  children?: Entry[];
}

/** Gives each entry of the list at `path` its own path. */
export const located = (entries: Entry[], path: string): Parameter[] =>
  entries.map((entry, index) => ({
    ...(entry as Parameter),
    field: constant(entry.field, `${path}[${index}].field`),
    path: `${path}[${index}]`,
  }));

export const isBlank = ({ value, children }: Parameter): boolean => (value ?? '') === '' && !children?.length;

/** The parameters of a call by name. As on the platform, a later entry replaces an earlier one. */
export const byField = (parameters: Parameter[]): Map<string, Parameter> =>
  new Map(parameters.map((parameter) => [parameter.field, parameter]));

/** Every entry that goes into the call. */
export const requestOf = ({ request, otherRequest }: Metadata): Parameter[] => [
  ...located(request, 'source.request'),
  ...located(otherRequest, 'source.otherRequest'),
];

/** Takes a parameter that has a value out of `parameters`. */
export function take(parameters: Map<string, Parameter>, field: string): Parameter | undefined {
  const parameter = parameters.get(field);
  parameters.delete(field);
  return parameter && !isBlank(parameter) ? parameter : undefined;
}

/** Takes out the page parameters, since the paginator chooses pages and their sizes. */
export function dropPaging(parameters: Map<string, Parameter>, page: string, size: string, first: number) {
  const start = take(parameters, page);
  if (start && variableIn(start.value)?.role !== 'page' && String(start.value) !== String(first)) {
    throw untranslatable(`${start.path}.value`, `every page is read. Start at ${first}`);
  }
  const limit = take(parameters, size);
  if (limit && variableIn(limit.value)?.role !== 'pageSize') constant(limit.value, `${limit.path}.value`);
}

function cast(value: Scalar, { type, path }: Parameter): Scalar {
  const text = String(value);
  if (!type) return value;
  if (['string', 'date', 'datetime', 'timestamp', 'array'].includes(type)) return text;
  if (type === 'bool' && /^(true|false|1|0)$/.test(text)) return text === 'true' || text === '1';
  if (/^(int|float)$/.test(type) && (type === 'int' ? /^-?\d+$/ : /^-?\d+(\.\d+)?$/).test(text)) {
    return String(Number(text)) === text ? Number(text) : text;
  }
  throw untranslatable(`${path}.type`, 'the value is not of this type');
}

/** The constant that a parameter holds, cast and parsed. */
export function constantOf(parameter: Parameter): Scalar | Scalar[] {
  const { path, parser, children, type } = parameter;
  if (children?.length) throw untranslatable(`${path}.children`, 'this parameter takes a plain value');
  const value = constant(parameter.value ?? '', `${path}.value`);
  if (parser) {
    if (parser.name === 'StringToArray') return String(value).split(parser.params || ',');
    throw untranslatable(`${path}.parser`, 'write the parsed value instead');
  }
  if (Array.isArray(value)) return value;
  if (type === 'array') throw untranslatable(`${path}.value`, 'a query has no record to take a list from');
  return cast(value, parameter);
}

/** The constant text that a parameter holds. */
export function textOf(parameter: Parameter): string {
  const value = constantOf(parameter);
  if (Array.isArray(value)) throw untranslatable(`${parameter.path}.value`, 'expected one value, not a list');
  return String(value);
}

/** A parameter that bounds the time of a query. */
export type Bound = Parameter & { lookbackMs?: number };

/** Parts the bounds of the time window from the fixed parameters. */
export function splitWindow(parameters: Iterable<Parameter>) {
  const window: { since?: Bound; until?: Bound } = {};
  const fixed: Parameter[] = [];
  for (const parameter of parameters) {
    const variable = variableIn(parameter.value);
    if (variable?.role !== 'since' && variable?.role !== 'until') {
      if (!isBlank(parameter)) fixed.push(parameter);
    } else if (window[variable.role]) {
      throw untranslatable(`${parameter.path}.value`, 'a query can have only one time window');
    } else window[variable.role] = { ...parameter, ...variable };
  }
  if (window.until && !window.since) {
    throw untranslatable(`${window.until.path}.value`, 'the time window has an end but no start');
  }
  return { ...window, fixed };
}
