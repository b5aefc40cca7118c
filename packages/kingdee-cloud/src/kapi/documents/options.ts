import { type DocumentOptions, documentOptionsShape, parseOptions } from '@sync/core';
import { z } from 'zod';

/** The tenant's APIs for one kind of document, as in `/kapi/v2/acme/im/im_saloutbill/save`. */
export interface KapiDocumentPaths {
  /** Takes a list of numbers in `billno`, or `number` for masters. It must return the status and what was saved. */
  query: string;
  save: string;
  /** For `until: 'submitted'` and `'audited'`. */
  submit?: string;
  audit?: string;
  /** With `delete`, for `onDelete: 'remove'` on bills. */
  unaudit?: string;
  delete?: string;
  /** With `enable`, for `onDelete: 'remove'` on masters. */
  disable?: string;
  enable?: string;
}

/** Options of `documentSink`. */
export interface KapiDocumentOptions extends DocumentOptions {
  paths: KapiDocumentPaths;
  /** Default: `master` if the form in `paths.save` starts with `bd_`. */
  kind?: 'bill' | 'master';
}

/** A kapi document. Its administrator chooses an API's fields, so only the number is known here. */
export type KapiDocument = { billno: string } | { number: string };

const path = z
  .string()
  .regex(/^[^?#:]+$/, 'expected a path with no host or query, as in /kapi/v2/im/im_saloutbill/save');
const optional = path.optional();

const schema = z
  .strictObject({
    paths: z.strictObject({
      query: path,
      save: path,
      submit: optional,
      audit: optional,
      unaudit: optional,
      delete: optional,
      disable: optional,
      enable: optional,
    }),
    ...documentOptionsShape,
    kind: z.enum(['bill', 'master']).optional(),
  })
  .transform(
    (options) =>
      ({
        ...options,
        kind: options.kind ?? (options.paths.save.includes('/bd_') ? 'master' : 'bill'),
      }) as const,
  )
  .superRefine(({ paths, until, onDelete, kind }, context) => {
    const need = (name: keyof KapiDocumentPaths, option: string) =>
      paths[name] ||
      context.addIssue({ code: 'custom', path: ['paths', name], message: `required for ${option}` });
    if (until !== 'saved') need('submit', `until "${until}"`);
    if (until === 'audited') need('audit', 'until "audited"');
    if (onDelete === 'remove') need(kind === 'bill' ? 'delete' : 'disable', 'onDelete "remove"');
  });

/** The checked options, with the fields that the document's kind implies. */
export function resolveApis(options: KapiDocumentOptions) {
  const parsed = parseOptions('documentSink', schema, options);
  const [numberField, statusField] = parsed.kind === 'bill' ? ['billno', 'billstatus'] : ['number', 'status'];
  return { ...parsed, numberField, statusField };
}

export type Apis = ReturnType<typeof resolveApis>;
