import { type Call, type DocumentSink, requestParser, type Source } from '@sync/core';
import { z } from 'zod';
import { type AuxiliaryDataOptions, type AuxiliaryEntry, auxiliaryData } from './auxiliary-data.ts';
import { billQuery } from './bill-query.ts';
import type { BillQueryOptions, CloudRecord, LinesOptions } from './bill-query-options.ts';
import { type Catalogue, catalogue } from './catalogue.ts';
import { connect } from './connection.ts';
import { describe, type FormDescription } from './describe.ts';
import { documentSink } from './documents/document-sink.ts';
import type { Model } from './documents/models.ts';
import type { CloudDocumentOptions } from './documents/options.ts';
import { type CloudFields, formName } from './fields.ts';
import { type KingdeeCloudOptions, resolveOptions } from './options.ts';

/** One call to `DynamicFormService`. */
export interface CloudRequest {
  /** As in `View` or `Save`. */
  operation: string;
  /** The form id, for the operations that take one. */
  form?: string;
  /** A `bigint` in it is sent as a bare number. */
  data: object;
}

/** A client of one Kingdee Cloud data centre. Its sources share one session and one quota. */
export interface KingdeeCloud extends Catalogue {
  /** Any form, read by key. The record's type follows from `fields`. */
  billQuery<
    const Key extends string,
    const Fields extends CloudFields,
    const Lines extends LinesOptions | undefined = undefined,
  >(options: BillQueryOptions<Key, Fields, Lines>): Source<CloudRecord<Key, Fields, Lines>>;
  /** The ERP's drop-down lists, keyed by `[category code, FNumber]`. */
  auxiliaryData<const Fields extends CloudFields = Record<never, never>>(
    options?: AuxiliaryDataOptions<Fields>,
  ): Source<AuxiliaryEntry<Fields>>;
  /**
   * Posts each record as a bill or a master record of `form`, at most once. The strategy's key is its number.
   *
   * @example
   * ```ts
   * import { defineStrategy, fromRecords } from '@sync/core';
   * import { createKingdeeCloud } from '@sync/kingdee-cloud';
   *
   * const k3 = createKingdeeCloud({ baseUrl: 'https://erp.example.com/K3Cloud', accountId: '1', username: 'u', password: 'p' });
   * const bill = {
   *   FBillNo: 'WEB-1',
   *   FCustomerID: { FNumber: 'C001' },
   *   FEntity: [{ FMaterialID: { FNumber: 'M001' }, FRealQty: 2, FTaxPrice: '9.90' }],
   * };
   * export const deliveries = defineStrategy({
   *   name: 'deliveries',
   *   source: fromRecords(() => [bill], { key: (it) => it.FBillNo }),
   *   sink: k3.documentSink({ form: 'SAL_OUTSTOCK', until: 'audited' }),
   * });
   * ```
   */
  documentSink<const Form extends string>(options: CloudDocumentOptions<Form>): DocumentSink<Model<Form>>;
  /** The fields that a form has in this tenant. */
  describe(form: string, options?: { signal?: AbortSignal }): Promise<FormDescription>;
  /** Any other operation. Resolves to the reply's body, and rejects if that holds an error. A write is never resent. */
  request(request: CloudRequest, call?: Partial<Call>): Promise<unknown>;
}

const parseRequest = requestParser({
  operation: z.string().regex(/^\w+$/, 'expected the name of an operation, as in View'),
  form: formName.optional(),
  data: z.looseObject({}),
});

/**
 * Connects to the WebAPI of Kingdee Cloud (K3 Cloud, 金蝶云·星空). Nothing is sent until the first call.
 *
 * @example
 * ```ts
 * import { readAll } from '@sync/core';
 * import { createKingdeeCloud } from '@sync/kingdee-cloud';
 *
 * declare const accountId: string, appId: string, appSecret: string;
 *
 * const baseUrl = 'https://erp.example.com/K3Cloud';
 * const k3 = createKingdeeCloud({ baseUrl, accountId, username: 'sync', appId, appSecret });
 * console.log(await readAll(k3.currencies()));
 * ```
 */
export function createKingdeeCloud(options: KingdeeCloudOptions): KingdeeCloud {
  const connection = connect(resolveOptions(options));
  return {
    ...catalogue(connection),
    billQuery: (query) => billQuery(connection, query),
    auxiliaryData: (query) => auxiliaryData(connection, query),
    documentSink: (sink) => documentSink(connection, sink),
    describe: (form, { signal } = {}) => describe(connection, form, signal),
    async request(request, call) {
      const { operation, form, data } = parseRequest(request);
      return connection.send(operation, { json: { formid: form, data } }, call);
    },
  };
}
