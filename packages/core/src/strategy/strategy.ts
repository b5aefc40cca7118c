import type { Source } from '../source/source.ts';

declare const record: unique symbol;

/** A source and what to do with it. Its dataset holds records of type `T`. */
export interface Strategy<T = unknown> {
  readonly name: string;
  readonly source: Source<unknown>;
  /** Carries the record type. It has no value. */
  readonly [record]?: T;
}

/** A strategy, or its name. */
export type StrategyRef<T = unknown> = Strategy<T> | string;

export const nameOf = (strategy: StrategyRef): string =>
  typeof strategy === 'string' ? strategy : strategy?.name;
