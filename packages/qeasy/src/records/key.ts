import type { Key } from '@sync/core';
import { constant } from '../document/expression.ts';
import type { Row } from './row.ts';

const PLACEHOLDER = /\{\{ ?(?:response\.)?([\p{L}\p{N}_]+) ?\}\}/gu;

/** The fields that `id` or `number` names: itself, or those of a template such as `{{a}}-{{b}}`. */
export function fieldsIn(template: string, path: string): string[] {
  constant(template.replaceAll(PLACEHOLDER, ' '), path);
  const fields = Array.from(template.matchAll(PLACEHOLDER), ([, field]) => field as string);
  return (fields.length ? fields : [template]).map((field) => constant(field, path));
}

/** Several fields make a composite key, which, unlike their joined text, two records cannot share by chance. */
export const keyOf = (record: Row, fields: string[]): Key =>
  (fields.length === 1 ? record[fields[0] as string] : fields.map((field) => record[field] ?? '')) as Key;
