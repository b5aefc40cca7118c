/** A record whose fields are known only from metadata. */
export type Row = Record<string, unknown>;

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value that a path of field names leads to. */
export const valueAt = (root: unknown, path: readonly string[]): unknown =>
  path.reduce(
    (value, field) => (isRow(value) && Object.hasOwn(value, field) ? value[field] : undefined),
    root,
  );
