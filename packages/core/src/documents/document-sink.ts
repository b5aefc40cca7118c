import { z } from 'zod';
import { MINUTE_MS } from '../base/clock.ts';
import { SyncError } from '../base/errors.ts';
import { functionOption, parseOptions } from '../base/options.ts';
import type { ChangeSink } from '../sink/sink.ts';
import type { DocumentStep, DocumentSystem } from './document-system.ts';

/** What the user of any document sink may choose. */
export interface DocumentOptions {
  /** How far a new document is taken. Default `saved`. Raising it affects only new documents. */
  until?: 'saved' | 'submitted' | 'audited';
  /** When a record leaves, its document needs a person (`hold`, the default), or is removed or disabled. */
  onDelete?: 'hold' | 'remove';
  /** How long an unanswered create may take to land. Default 30 minutes. With `false`, a person decides. */
  settleMs?: number | false;
}

/** Three times the longest that a vendor says a save can run. */
export const SETTLE_MS = 30 * MINUTE_MS;

/** The checks of {@link DocumentOptions}, to spread into an adapter's own. */
export const documentOptionsShape = {
  until: z.enum(['saved', 'submitted', 'audited']).default('saved'),
  onDelete: z.enum(['hold', 'remove']).default('hold'),
  settleMs: z.union([z.number().positive(), z.literal(false)]).default(SETTLE_MS),
};

/** What `defineDocumentSink` takes. */
export interface DocumentSinkOptions<T, Extra = unknown> extends DocumentOptions, DocumentSystem<T, Extra> {
  /** Names the system, the account book and the kind of document. No secrets, and none of the options. */
  id: string;
  /** What `id` says without the address. The ledger then survives a new address, if that shows the same documents. */
  book?: string;
  /** A `bill`, the default, can be changed only while it is saved. A `master` can always be changed. */
  kind?: 'bill' | 'master';
  /** The steps that `advance` knows. Default: both, if there is an `advance`. */
  steps?: readonly DocumentStep[];
  /** The most documents in one call. Default 1. */
  batchSize?: number;
  /** How many batches may be under way at once. Default 1. */
  concurrency?: number;
  /** The names of quantities and prices, at any depth. A blank one is never sent, and they compare as numbers. */
  amounts?: readonly string[] | RegExp;
  /** Why a record must not be sent, if there is a reason: say, its number is not its key. */
  check?(record: T, key: string): string | undefined;
  /** The part of a record that must be stored as sent, in the shape that `find` gives. Default: all of it. */
  contentOf?(record: T): object;
  /** Releases what the sink opened. `sync.close()` calls it. */
  close?(): void | Promise<void>;
}

type Defaulted = keyof DocumentOptions | 'kind' | 'steps' | 'batchSize' | 'concurrency' | 'amounts';

/** A document sink's calls and options, with every default filled in. */
export type DocumentTarget<T = unknown> = DocumentSinkOptions<T> &
  Required<Pick<DocumentSinkOptions<T>, Defaulted>>;

/** A destination in which each key makes at most one document. */
export interface DocumentSink<T> extends ChangeSink<T> {
  readonly documents: DocumentTarget;
}

export const isDocumentSink = (sink: object | undefined): sink is DocumentSink<unknown> =>
  !!sink && 'documents' in sink;

const optionsShape = z
  .strictObject({
    id: z.string().min(1),
    book: z.string().min(1).optional(),
    ...documentOptionsShape,
    kind: z.enum(['bill', 'master']).default('bill'),
    steps: z.array(z.enum(['submit', 'audit'])).optional(),
    batchSize: z.int().positive().default(1),
    concurrency: z.int().positive().default(1),
    amounts: z.union([z.array(z.string()), z.instanceof(RegExp)]).default([]),
    check: functionOption().optional(),
    contentOf: functionOption().optional(),
    find: functionOption(),
    create: functionOption(),
    update: functionOption().optional(),
    advance: functionOption().optional(),
    withdraw: functionOption().optional(),
    close: functionOption().optional(),
  })
  .superRefine(({ until, onDelete, steps, advance, withdraw }, context) => {
    const refuse = (option: string, message: string) =>
      context.addIssue({ code: 'custom', path: [option], message });
    const step = until === 'submitted' ? 'submit' : 'audit';
    if (until !== 'saved' && (!advance || steps?.includes(step) === false))
      refuse('until', `this sink cannot ${step} documents, so none would ever be ${until}`);
    if (onDelete === 'remove' && !withdraw) refuse('onDelete', 'this sink cannot withdraw documents');
  });

/**
 * Makes a sink for a system in which a create is not safe to repeat. You supply the calls; the engine looks before it
 * creates, records its intent, reads back, and waits out a lost reply, so that a key makes at most one document.
 *
 * @example
 * ```ts
 * import { defineDocumentSink } from '@sync/core';
 *
 * const vouchers = new Map<string, { total: string }>();
 * export const sink = defineDocumentSink<{ total: string }>({
 *   id: 'books/vouchers',
 *   amounts: ['total'],
 *   find: async (wanted) =>
 *     wanted.flatMap(({ key }) => {
 *       const content = vouchers.get(key);
 *       return content ? [{ key, id: key, status: 'saved', content }] : [];
 *     }),
 *   create: async (documents) =>
 *     documents.map(({ key, record }) => {
 *       vouchers.set(key, record);
 *       return { key, id: key };
 *     }),
 * });
 * ```
 */
export function defineDocumentSink<T = Record<string, unknown>, Extra = unknown>(
  options: DocumentSinkOptions<T, Extra>,
): DocumentSink<T> {
  const { steps, ...resolved } = parseOptions('defineDocumentSink', optionsShape, options);
  const documents = { ...resolved, steps: steps ?? (resolved.advance ? ['submit', 'audit'] : []) };
  return {
    id: options.id,
    documents: documents as DocumentTarget,
    close: options.close,
    holdsFirstDelivery: true,
    write() {
      throw new SyncError(
        'INVALID_OPTION',
        `"${options.id}" posts documents, which takes a ledger. Give it to a strategy as its "sink", unwrapped.`,
      );
    },
  };
}
