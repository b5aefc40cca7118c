import { z } from 'zod';
import { DAY_MS, MINUTE_MS, systemClock } from '../base/clock.ts';
import { clockOption, nameOption, objectOption, timeZoneOption } from '../base/options.ts';
import type { Logger } from '../events/events.ts';
import { rangeShape } from '../source/read-all.ts';
import type { Store } from '../store/store.ts';
import { type Definition, isDefinition } from '../strategy/define-strategy.ts';

export const storeOption = objectOption<Store>(
  ['dataset', 'heads', 'close'],
  'a store, such as the result of calling memoryStore()',
);

export const syncOptions = z.strictObject({
  store: storeOption,
  strategies: z.array(z.custom<Definition>(isDefinition, 'expected the result of calling defineStrategy()')),
  namespace: nameOption.default('default'),
  timeZone: timeZoneOption.optional(),
  leaseMs: z.int().min(50).default(30_000),
  pollMs: z.int().min(10).default(2000),
  stuckMs: z
    .int()
    .min(100)
    .default(10 * MINUTE_MS),
  historyMs: z
    .int()
    .nonnegative()
    .default(30 * DAY_MS),
  logger: objectOption<Logger>(
    ['info', 'warn', 'error'],
    'a logger with info(), warn() and error()',
  ).optional(),
  clock: clockOption.default(systemClock),
});

/** Consent to a number, or with `true` to any. */
const consent = z
  .union([z.boolean(), z.int().nonnegative()], 'expected a whole number, or true')
  .transform((given) => (given === true ? Number.POSITIVE_INFINITY : Number(given)));

export const runOptions = z
  .strictObject({
    ...rangeShape,
    mode: z.literal('full').optional(),
    allowMassDelete: consent.optional(),
    allowMassWrite: consent.optional(),
    resend: z.boolean().optional(),
  })
  .refine(
    ({ mode, since, until }) => !mode || !(since || until),
    'a full run reads everything, so it takes no "since" or "until"',
  );

export const signalOptions = z.strictObject({ signal: rangeShape.signal });

export const dueOptions = signalOptions.extend({ startedAt: z.date().optional() });

export const baselineOptions = signalOptions.extend({ allowMassDelete: consent.optional() });

const keyPart = z.union([z.string(), z.int()]);

export const keyOption = z.union([keyPart, z.array(keyPart)], 'expected a key');

export const keysOption = z.array(keyOption, 'expected a list of keys');

export const limitOptions = z.strictObject({ limit: z.int().positive().optional() });

export const closeOptions = z.strictObject({ timeoutMs: z.int().nonnegative().default(10_000) });
