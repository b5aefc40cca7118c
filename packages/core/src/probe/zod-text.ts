// Deeper values are accepted as they are: nobody reads a schema that deep.
const MAX_DEPTH = 8;

const UNKNOWN = 'z.unknown()';

type Fields = Record<string, unknown>;

const isPlainObject = (value: unknown): value is Fields =>
  typeof value === 'object' &&
  value !== null &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value));

function scalarText(value: unknown): string {
  if (['string', 'boolean', 'bigint'].includes(typeof value) || Number.isFinite(value))
    return `z.${typeof value}()`;
  return value instanceof Date && !Number.isNaN(value.getTime()) ? 'z.date()' : UNKNOWN;
}

function propertyText(name: string): string {
  // Written bare or quoted, this name would set the object's prototype.
  if (name === '__proto__') return '["__proto__"]';
  return /^[A-Za-z_$\p{Unified_Ideograph}][\w$\p{Unified_Ideograph}]*$/u.test(name)
    ? name
    : JSON.stringify(name);
}

/** Loose, because a strict or stripping schema would lose the fields that the sample happened to lack. */
function objectText(objects: Fields[], depth: number): string {
  const indent = '  '.repeat(depth);
  const lines = [...new Set(objects.flatMap(Object.keys))].map((name) => {
    // As zod does, this reads the inherited `constructor` of a record that has none of its own.
    const values = objects.map((object) => object[name]);
    return `${indent}  ${propertyText(name)}: ${zodText(values, depth + 1)},\n`;
  });
  return lines.length ? `z.looseObject({\n${lines.join('')}${indent}})` : 'z.looseObject({})';
}

/** The source text of a zod schema that accepts each of `values`. */
export function zodText(values: unknown[], depth = 0): string {
  const present = values.filter((value) => value != null);
  const optional = values.includes(undefined) ? '.optional()' : '';
  if (present.length === 0 || depth > MAX_DEPTH) return `${UNKNOWN}${optional}`;

  const objects = present.filter(isPlainObject);
  const arrays = present.filter((value) => Array.isArray(value));
  const kinds = new Set(
    present.filter((value) => !isPlainObject(value) && !Array.isArray(value)).map(scalarText),
  );
  if (kinds.has(UNKNOWN)) return `${UNKNOWN}${optional}`;
  if (objects.length) kinds.add(objectText(objects, depth));
  if (arrays.length) kinds.add(`z.array(${zodText(arrays.flat(), depth + 1).replaceAll('\n  ', '\n')})`);

  const listed = [...kinds].join(', ');
  const nullable = values.includes(null) ? '.nullable()' : '';
  return `${kinds.size > 1 ? `z.union([${listed}])` : listed}${nullable}${optional}`;
}
