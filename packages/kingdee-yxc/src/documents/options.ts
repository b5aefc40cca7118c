import { type DocumentOptions, documentOptionsShape, parseOptions } from '@sync/core';
import { z } from 'zod';
import { pathOption } from '../gateway/gateway.ts';
import type { ModelledPath } from './models.ts';

/** Options of `documentSink`. */
export interface YxcDocumentOptions<Path extends string = string> extends DocumentOptions {
  /** The list's path, as in `scm/sal_out_bound`. Those under `bd/` hold master records. */
  path: Path;
  /** For a bill that is not known here: the `entity_number` by which it is audited and deleted. */
  entity?: string;
  /** Answers yes to every warning, such as one about negative stock. Default `false`. */
  acceptPrompts?: boolean;
}

interface Traits {
  entity?: string;
  /** The references that a save takes by number. For the others, the id is looked up. */
  byNumber?: readonly string[];
  /** Whether the list has the filter `bill_no`. */
  listsByNumber?: boolean;
}

const SALE = ['customer', 'material', 'stock', 'unit'];

const TRAITS: Record<string, Traits> = {
  'scm/sal_out_bound': { entity: 'sal_bill_outbound', byNumber: SALE, listsByNumber: true },
  'scm/sal_in_bound': { entity: 'sal_bill_inbound', byNumber: SALE },
  'scm/sal_order': { entity: 'sal_bill_order', byNumber: ['customer', 'material'], listsByNumber: true },
  'scm/pur_inbound': {
    entity: 'pur_bill_inbound',
    byNumber: ['supplier', 'material', 'stock'],
    listsByNumber: true,
  },
  'scm/inv_other_in': { entity: 'inv_other_bill_inbound' },
  'scm/inv_other_out': { entity: 'inv_other_bill_outbound' },
  'bd/material': {},
  'bd/customer': {},
} satisfies Record<ModelledPath, Traits>;

const schema = z
  .strictObject({
    path: pathOption,
    ...documentOptionsShape,
    entity: z.string().min(1).optional(),
    acceptPrompts: z.boolean().default(false),
  })
  .transform((options) => {
    const {
      entity,
      byNumber = [],
      listsByNumber = false,
    } = TRAITS[options.path.replace('/jdy/v2/', '')] ?? {};
    const kind = options.path.includes('/bd/') ? 'master' : 'bill';
    const numberField = kind === 'bill' ? 'bill_no' : 'number';
    return {
      ...options,
      entity: options.entity ?? entity,
      byNumber,
      listsByNumber,
      kind,
      numberField,
    } as const;
  })
  .refine(
    ({ kind, entity, until, onDelete }) =>
      kind === 'master' || entity || (until === 'saved' && onDelete === 'hold'),
    {
      path: ['entity'],
      message: 'required to audit or delete this kind of bill',
    },
  );

/** The checked options, with what is known of the path. */
export const resolveKind = (options: YxcDocumentOptions) => parseOptions('documentSink', schema, options);

export type Kind = ReturnType<typeof resolveKind>;
