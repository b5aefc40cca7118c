import { z } from 'zod';
import { type Decimal, parseDecimal, ZERO } from '../base/decimal.ts';
import { functionOption, parseOptions } from '../base/options.ts';
import type { Source } from '../source/source.ts';
import type { Lookup } from '../strategy/lookup.ts';
import type { Strategy } from '../strategy/strategy.ts';

type KeyPart = string | number | null | undefined;
type MaybeKey = KeyPart | readonly KeyPart[];

/** One of the two sets of records to compare. */
export interface ReconcileSide<T> {
  /** A source, which is read live, or a strategy or its name, whose published dataset is read. */
  from: Source<T> | Strategy<T> | string;
  /** What pairs a record with the other side's; its own key by default. A record without one is `unkeyed`. */
  key?(record: T, context: { lookup: Lookup }): MaybeKey | Promise<MaybeKey>;
  /** Which records take part; all by default. */
  where?(record: T): unknown;
}

/** How to read one field from each side, and when the two agree. */
export interface ComparedField<L, R> {
  left(record: L): unknown;
  right(record: R): unknown;
  /** Adds up the records that share a key. Makes the field a quantity. */
  sum?: boolean;
  /** The largest difference that still agrees. Makes the field a quantity. */
  tolerance?: string | number;
  /** Compares letter by letter, even what looks like a number, such as the account code `1001.10`. */
  text?: boolean;
}

/** Options of `sync.reconcile`. */
export interface ReconcileOptions<L = Record<string, unknown>, R = Record<string, unknown>> {
  left: ReconcileSide<L>;
  right: ReconcileSide<R>;
  /** The fields to compare. Left out, whole records are compared; `{}` compares keys alone. */
  compare?: Record<string, ComparedField<NoInfer<L>, NoInfer<R>>>;
  signal?: AbortSignal;
}

/** A compared field, with nothing left optional. */
export interface Rule extends Pick<ComparedField<unknown, unknown>, 'left' | 'right'> {
  field: string;
  kind: 'quantity' | 'text' | 'plain';
  sum: boolean;
  tolerance: Decimal;
}

const sideSchema = z.strictObject({
  from: z.custom<ReconcileSide<unknown>['from']>(
    (from) => typeof from === 'string' || typeof Object(from).read === 'function' || 'source' in Object(from),
    "expected a source, a strategy or a strategy's name",
  ),
  key: functionOption<NonNullable<ReconcileSide<unknown>['key']>>().optional(),
  where: functionOption<NonNullable<ReconcileSide<unknown>['where']>>().optional(),
});

const toleranceSchema = z
  .unknown()
  .transform(parseDecimal)
  .refine((value) => value && value.units >= 0n, "expected a decimal of zero or more, such as '0.001'");

const fieldSchema = z
  .strictObject({
    left: functionOption<Rule['left']>(),
    right: functionOption<Rule['right']>(),
    sum: z.boolean().default(false),
    tolerance: toleranceSchema.optional(),
    text: z.boolean().default(false),
  })
  .refine(({ text, sum, tolerance }) => !(text && (sum || tolerance)), 'text has no "sum" or "tolerance"');

const schema = z.strictObject({
  left: sideSchema,
  right: sideSchema,
  compare: z.record(z.string(), fieldSchema).optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

/** Checks the options. There are no `rules` when whole records are compared. */
export function resolveOptions(options: unknown) {
  const { compare, ...rest } = parseOptions('reconcile', schema, options);
  const rules =
    compare &&
    Object.entries(compare).map(([field, { text, tolerance, ...rule }]): Rule => {
      const kind = rule.sum || tolerance ? 'quantity' : text ? 'text' : 'plain';
      return { ...rule, field, kind, tolerance: tolerance ?? ZERO };
    });
  return { ...rest, rules };
}
