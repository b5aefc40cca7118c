import { parseOptions, type Reconciliation } from '@sync/core';
import { z } from 'zod';
import { type Names, WORDS, type Words } from './words.ts';

/** How a reconciliation is worded for its readers. */
export interface ReconciliationWording {
  /** Default `en`. */
  language?: 'en' | 'zh';
  /** What to call the two sides, as in `{ left: 'ERP', right: 'Warehouse' }`. */
  names?: Names;
  /** A heading for each part of the key, as in `['Bill', 'Item']`. */
  keyHeadings?: readonly string[];
  /** Headings for compared fields, as in `{ qty: 'Quantity' }`. A field without one shows its name. */
  fieldHeadings?: Readonly<Record<string, string>>;
}

/** The wording, with nothing left optional. */
export interface Wording {
  words: Words;
  names: Names;
  keyHeadings: readonly string[];
  heading(field: string): string;
}

const name = z.string().trim().min(1).max(40);

const schema = z.strictObject({
  language: z.enum(['en', 'zh']).default('en'),
  names: z
    .strictObject({ left: name, right: name })
    .refine(({ left, right }) => left.toLowerCase() !== right.toLowerCase(), 'expected two different names')
    .optional(),
  keyHeadings: z.array(z.string()).default([]),
  fieldHeadings: z.record(z.string(), z.string()).default({}),
});

const resultSchema = z.custom(
  (result) => Array.isArray(Object(result).compared),
  'expected the awaited result of sync.reconcile()',
);

export function resolveWording(
  owner: string,
  result: Reconciliation,
  options: ReconciliationWording,
): Wording {
  parseOptions(owner, resultSchema, result);
  const { language, names, keyHeadings, fieldHeadings } = parseOptions(owner, schema, options);
  const words = WORDS[language];
  const headings = new Map(Object.entries(fieldHeadings));
  return {
    words,
    names: names ?? words.names,
    keyHeadings,
    heading: (field) => headings.get(field) ?? field,
  };
}
