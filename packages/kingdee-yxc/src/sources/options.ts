import { z } from 'zod';
import { paramsOption, pathOption } from '../gateway/gateway.ts';
import type { Params } from '../gateway/signature.ts';
import { fieldsOption, type YxcFields } from '../records/fields.ts';

/** The options that every source takes. */
export interface YxcSourceOptions<Fields extends YxcFields = YxcFields> {
  /** Only records that match this text. */
  search?: string;
  /** Further parameters of the list, sent with every page. */
  params?: Params;
  /** Types for more fields, such as the tenant's own. Fields that are not declared are kept all the same. */
  fields?: Fields;
  /** Decrypts phones, addresses, e-mails and bank accounts. Default `false`. */
  decrypt?: boolean;
  /** How far before the last run an incremental run starts. Default: ten minutes. */
  lookbackMs?: number;
  /** The most rows to ask for. Default 100, which is the API's limit. */
  pageSize?: number;
}

/** Options of `list`. */
export interface YxcListOptions<Fields extends YxcFields = YxcFields> extends YxcSourceOptions<Fields> {
  /** As in `/jdy/v2/bd/material`. Without a leading slash, it is under `/jdy/v2/`. */
  path: string;
  /** The field or fields that key a record. Default: as in the catalogue, or else `id`. */
  key?: string | readonly string[];
  /** The fields to look records up by. */
  indexes?: readonly string[];
  /** `false` for a list with no filter on modify time. Default: as in the catalogue, or else `true`. */
  incremental?: boolean;
  /** Merges each row with what this path answers for the row's `id`. */
  detailPath?: string;
}

const OWNED_PARAMS = /^(page|page_?size|modify_(start|end)_time)$/i;
const names = z.array(z.string().min(1));

export const sourceOptions = z.strictObject({
  search: z.string().optional(),
  params: paramsOption.refine(
    (params) => !Object.keys(params).some((name) => OWNED_PARAMS.test(name)),
    'the source sets page, page_size and the modify times itself; use "pageSize", or "since" and "until" of a run',
  ),
  fields: fieldsOption,
  decrypt: z.boolean().default(false),
  lookbackMs: z.number().nonnegative().optional(),
  pageSize: z.int().positive().max(100, 'the API serves at most 100 rows a page').default(100),
});

export const listOptions = sourceOptions.extend({
  path: pathOption,
  key: z
    .union([
      z
        .string()
        .min(1)
        .transform((name) => [name]),
      names.min(1),
    ])
    .optional(),
  indexes: names.optional(),
  incremental: z.boolean().optional(),
  detailPath: pathOption.optional(),
});
