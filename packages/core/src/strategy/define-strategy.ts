import { z } from 'zod';
import { fieldTypesOption } from '../base/declarations.ts';
import type { Field } from '../base/field.ts';
import { expecting, functionOption, nameOption, objectOption, parseOptions } from '../base/options.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import type { Key } from '../idempotency/key.ts';
import { knownByOf, type Sink } from '../sink/sink.ts';
import type { Source } from '../source/source.ts';
import { alertOptions } from './alert-options.ts';
import type { Lookup } from './lookup.ts';
import type { Stored, StrategyOptions } from './options.ts';
import { blackoutOption, scheduleOption } from './schedule-options.ts';
import { declaredFields, type Schema } from './schema.ts';
import { nameOf, type Strategy, type StrategyRef } from './strategy.ts';

const optionsShape = z.strictObject({
  name: nameOption,
  label: z.string().trim().min(1).max(200).optional(),
  source: objectOption<Source<unknown>>(
    ['read', 'key'],
    "a source, such as a client's materials(), recordsOf(strategy) or pagedSource(options)",
  ),
  map: functionOption<(record: unknown, context: { lookup: Lookup }) => unknown>().optional(),
  schema: z
    .custom<Schema<unknown>>((value) => Object(value)['~standard'], 'expected a zod schema')
    .optional(),
  fields: fieldTypesOption.optional(),
  key: functionOption<(record: unknown) => Key>().optional(),
  indexes: z.array(z.string().min(1)).default([]),
  sink: z
    .custom<Sink<unknown>>((value) => {
      const { id, write, replace } = Object(value);
      return typeof id === 'string' && typeof (write ?? replace) === 'function';
    }, expecting('a sink, such as a table, a file or defineSink(options)'))
    .optional(),
  dependsOn: z
    .array(
      z.custom<StrategyRef>(
        (value) => typeof nameOf(value as Strategy) === 'string',
        'expected a strategy or its name',
      ),
    )
    .default([]),
  schedule: scheduleOption.optional(),
  blackout: blackoutOption.default([]),
  alerts: alertOptions.prefault({}),
  onMissing: z.enum(['delete', 'keep']).default('delete'),
  maxDeletes: z
    .number()
    .nonnegative()
    .refine((most) => most < 1 || Number.isInteger(most), 'expected a share below 1, or a whole number')
    .optional(),
  version: z.string().optional(),
});

/** A strategy as the engine sees it: every option resolved. */
export interface Definition extends z.output<typeof optionsShape> {
  declared: Field[];
  /** Digests of what decides which records are read, and of what is made of them. A change forces a full run. */
  digests: { source: string; code: string };
}

export const isDefinition = (value: unknown): value is Definition => 'digests' in Object(value);

/** Describes one dataset: where its records come from, their shape, and where they go. It runs nothing. */
// TypeScript checks "sink" and "indexes" before it looks into "map"; until it has, `never` lets them pass.
export function defineStrategy<Raw, Mapped = never, Checked = Mapped>(
  options: StrategyOptions<Raw, Mapped, Checked> & { map: unknown },
): Strategy<Stored<Checked>>;
/**
 * Describes one dataset that keeps its source's records in their own shape. It runs nothing.
 *
 * @example
 * ```ts
 * import { defineStrategy, fromRecords } from '@sync/core';
 *
 * const rows = [{ id: '1', name: 'Bolt', price: '0.50' }];
 * export const prices = defineStrategy({
 *   name: 'prices',
 *   source: fromRecords(() => rows, { key: (row) => row.id }),
 *   map: (row) => ({ id: row.id, price: row.price }),
 *   fields: { price: 'decimal' },
 *   schedule: '0 3 * * *',
 * });
 * ```
 */
export function defineStrategy<Raw, Mapped = Raw, Checked = Mapped>(
  options: StrategyOptions<Raw, Mapped, Checked>,
): Strategy<Stored<Checked>>;
export function defineStrategy(options: { name: string }): Strategy {
  const owner = typeof options?.name === 'string' ? `strategy "${options.name}"` : 'defineStrategy';
  const resolved = parseOptions(owner, optionsShape, options);
  const { source, map, key, version } = resolved;
  const knownBy = knownByOf(resolved.sink);
  const declared = declaredFields(resolved.schema);
  const definition: Definition = {
    ...resolved,
    indexes: [
      ...new Set([...(source.indexes ?? []), ...resolved.indexes, ...(knownBy ? [knownBy] : [])]),
    ].sort(),
    declared,
    digests: {
      source: fingerprint([source.id, source.scope]),
      // A document sink needs a digest of each source record, which only a full run gives them all.
      code: fingerprint([
        [map, key, source.key].map(String),
        declared,
        version,
        ...(isDocumentSink(resolved.sink) ? ['documents'] : []),
      ]),
    },
  };
  return definition;
}
