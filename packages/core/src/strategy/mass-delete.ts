import type { Definition } from './define-strategy.ts';

/** Whether deleting `count` records `of` so many needs consent. */
export function isMassDelete(
  { maxDeletes }: Pick<Definition, 'maxDeletes'>,
  count: number,
  of: number,
  all = count >= of,
): boolean {
  if (maxDeletes !== undefined) return count > (maxDeletes < 1 ? maxDeletes * of : maxDeletes);
  return (count > 10 && count > of / 5) || (count > 0 && all);
}
