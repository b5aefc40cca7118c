import { type Call, type DocumentSink, type Json, readAll, requestParser, type Source } from '@sync/core';
import * as bills from './catalogue/bills.ts';
import * as masters from './catalogue/masters.ts';
import { brands, materialGroups, materials, unitConversions, units } from './catalogue/materials.ts';
import type { EntityMethod, Extended, None } from './catalogue/types.ts';
import { documentSink } from './documents/document-sink.ts';
import type { Model } from './documents/models.ts';
import type { YxcDocumentOptions } from './documents/options.ts';
import {
  createGateway,
  type KingdeeYxcOptions,
  paramsOption,
  pathOption,
  type YxcRequest,
} from './gateway/gateway.ts';
import type { Params } from './gateway/signature.ts';
import type { YxcFields } from './records/fields.ts';
import type { YxcListOptions } from './sources/options.ts';
import { entityPlan, listPlan } from './sources/plan.ts';
import { sourceOf } from './sources/source.ts';
import { unitNamer } from './sources/unit-names.ts';

const catalogue = { materials, units, unitConversions, materialGroups, brands, ...masters, ...bills };

type Catalogue = Omit<typeof catalogue, 'materials'>;
type Methods = { [Name in keyof Catalogue]: EntityMethod<Catalogue[Name]> };

/** A client for one account book. Its sources share one quota and one token. */
export interface KingdeeYxc extends Methods {
  /** Materials, enabled and disabled, each with the name of its base unit. */
  materials: EntityMethod<typeof materials, { /** Never empty in a dataset. */ unit_name: string }>;
  /** Any list of the API, with its records as they were sent. */
  list<const Fields extends YxcFields = None>(
    options: YxcListOptions<Fields>,
  ): Source<Extended<None, Fields> & Record<string, Json | undefined>>;
  /** Posts each record as a bill or a master record, at most once. The strategy's key is its `bill_no` or `number`. */
  documentSink<const Path extends string>(options: YxcDocumentOptions<Path>): DocumentSink<Model<Path>>;
  /** Any other call. Resolves to the reply's `data`. */
  request<Data = unknown>(request: YxcRequest<Data>, call?: Partial<Call>): Promise<Data>;
  /** Decrypts one contact field. Text that is not ciphertext comes back as it is. */
  decrypt(text: string): string;
}

const parseRequest = requestParser(
  { path: pathOption, params: paramsOption },
  'method',
  'json',
  'schema',
  'idempotent',
);

/**
 * A client for the Kingdee YXC open API. It signs in on the first call.
 *
 * @example
 * ```ts
 * import { readAll } from '@sync/core';
 * import { createKingdeeYxc } from '@sync/kingdee-yxc';
 *
 * declare const clientId: string, clientSecret: string, outerInstanceId: string;
 *
 * const yxc = createKingdeeYxc({ clientId, clientSecret, outerInstanceId });
 * console.log(await readAll(yxc.currencies()));
 * ```
 */
export function createKingdeeYxc(options: KingdeeYxcOptions): KingdeeYxc {
  const gateway = createGateway(options);
  const list = (given: unknown) => sourceOf(gateway, listPlan(given, Object.values(catalogue)));

  function readList(path: string, params: Params, { signal, onRequest }: Call) {
    const source = list({ path, params, incremental: false });
    // So that these requests count in the run that needed them.
    return readAll({ ...source, read: (context) => source.read({ ...context, onRequest }) }, { signal });
  }

  const readUnits = (call: Call) => readList(units.path, {}, call);

  const methods = Object.entries(catalogue).map(([name, entity]) => {
    const filler = entity === materials ? (call: Call) => unitNamer(gateway, readUnits, call) : undefined;
    return [name, (given: unknown) => sourceOf(gateway, { ...entityPlan(name, entity, given), filler })];
  });

  return {
    ...Object.fromEntries(methods),
    list,
    documentSink: (given: YxcDocumentOptions) => documentSink(gateway, readList, given),
    request: async (given: YxcRequest, call?: Partial<Call>) => gateway.request(parseRequest(given), call),
    decrypt: (text: string) => gateway.decryptor()(text),
  };
}
