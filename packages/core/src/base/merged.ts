/**
 * `{ ...base, ...more }`, for code that runs once for each record. V8 gives every object that begins with a spread
 * and then gains a field a hidden class of its own, which costs ten times the copy and slows all later work on it.
 */
export const merged = <Base extends object | undefined, More extends object>(base: Base, more: More) =>
  ({ __proto__: Object.prototype, ...base, ...more }) as Omit<NonNullable<Base>, keyof More> & More;
