export type Row = Record<string, unknown>;

/** The levels that are typed: enough for a group, its bills, their lines, and an object in a line. */
export const DEEPEST = 4;

/** The nested fields that are typed. An object that is keyed by ids would otherwise add some with each record. */
export const MOST_NESTED = 2000;

const isObject = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The object that a field holds, or the objects in its list. */
export const objectsIn = (value: unknown): Row[] =>
  Array.isArray(value) ? value.filter(isObject) : isObject(value) ? [value] : [];
