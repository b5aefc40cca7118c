import {
  type Call,
  type DocumentSink,
  type HttpRequest,
  parseOptions,
  requestParser,
  type Source,
} from '@sync/core';
import { z } from 'zod';
import { catalogue } from './catalogue.ts';
import { connect } from './connection.ts';
import { documentSink } from './documents/document-sink.ts';
import type { KapiDocument, KapiDocumentOptions } from './documents/options.ts';
import { type Extended, extend, type KapiFields, type KapiRecord } from './fields.ts';
import { type KingdeeKapiOptions, resolveOptions } from './options.ts';
import { querySource } from './query.ts';
import { type FilterValue, type KapiQueryOptions, resolveQuery } from './query-options.ts';

type Catalogue = typeof catalogue;
type None = Record<never, never>;

/** A record of the catalogue, as in `KapiEntity<'receiptNotices'>`, with any fields of the tenant's own. */
export type KapiEntity<Name extends keyof Catalogue, Extra extends KapiFields = None> = KapiRecord<
  Extended<Catalogue[Name]['fields'], Extra>
>;

/** A method of the catalogue. Its options replace the declared ones, except that `fields` and `filter` add. */
type Listing<Name extends keyof Catalogue> = <const Extra extends KapiFields = None>(
  options?: Partial<KapiQueryOptions<Extra>>,
) => Source<KapiEntity<Name, Extra>>;

/** A call that no source makes. */
export type KapiRequest<Data> = Pick<
  HttpRequest<Data>,
  'path' | 'method' | 'query' | 'headers' | 'json' | 'schema' | 'idempotent'
>;

/** One app's access to a data centre: one token and one quota for all its sources. */
export interface KingdeeKapi {
  /** Any list API. */
  query<const Fields extends KapiFields = None>(
    options: KapiQueryOptions<Fields>,
  ): Source<KapiRecord<Fields> & Record<string, unknown>>;
  /** 收料通知单. Give the `path` of the tenant's own API, if it has one. */
  receiptNotices: Listing<'receiptNotices'>;
  purchaseOrders: Listing<'purchaseOrders'>;
  purchaseReceipts: Listing<'purchaseReceipts'>;
  salesOrders: Listing<'salesOrders'>;
  materials: Listing<'materials'>;
  customers: Listing<'customers'>;
  suppliers: Listing<'suppliers'>;
  /** The stock of `org`, always read whole. The vendor documents no key for its rows, so name one. */
  inventory<const Extra extends KapiFields = None>(
    options: Partial<KapiQueryOptions<Extra>> & { org: FilterValue; key: string | readonly string[] },
  ): Source<KapiEntity<'inventory', Extra> & Record<string, unknown>>;
  /** Posts each record as a bill or a master record, at most once. The strategy's key is its `billno` or `number`. */
  documentSink(options: KapiDocumentOptions): DocumentSink<KapiDocument>;
  /** Gives the reply's `data`. A POST may write, so it is never sent twice unless it is marked `idempotent`. */
  request<Data = unknown>(request: KapiRequest<Data>, call?: Partial<Call>): Promise<Data>;
}

const parseRequest = requestParser(
  { path: z.string().min(1) },
  'method',
  'query',
  'headers',
  'json',
  'schema',
  'idempotent',
);

const needed = z.custom((value) => Boolean(value), 'required');

/**
 * A client of Kingdee OpenAPI (kapi): Cosmic, Constellation and Galaxy Flagship.
 *
 * @example
 * ```ts
 * import { readAll } from '@sync/core';
 * import { createKingdeeKapi } from '@sync/kingdee-cloud';
 *
 * declare const accountId: string, clientId: string, clientSecret: string;
 *
 * const baseUrl = 'https://erp.example.com';
 * const kapi = createKingdeeKapi({ baseUrl, accountId, username: 'sync', clientId, clientSecret });
 * console.log(await readAll(kapi.receiptNotices()));
 * ```
 */
export function createKingdeeKapi(options: KingdeeKapiOptions): KingdeeKapi {
  const connection = connect(resolveOptions(options));

  const listing =
    (name: keyof Catalogue) =>
    <T>(given: Partial<KapiQueryOptions> = {}): Source<T> => {
      const declared: KapiQueryOptions = catalogue[name];
      const set = Object.entries(parseOptions(name, z.looseObject({}), given)).filter(
        ([, v]) => v !== undefined,
      );
      const query = resolveQuery(name, { ...declared, ...Object.fromEntries(set) });
      const filter = { ...(declared.filter as typeof query.filter), ...query.filter };
      return querySource(connection, {
        ...query,
        filter,
        fields: extend(declared.fields ?? {}, query.fields),
      });
    };

  return {
    query: (query) => querySource(connection, resolveQuery('query', query)),
    receiptNotices: listing('receiptNotices'),
    purchaseOrders: listing('purchaseOrders'),
    purchaseReceipts: listing('purchaseReceipts'),
    salesOrders: listing('salesOrders'),
    materials: listing('materials'),
    customers: listing('customers'),
    suppliers: listing('suppliers'),
    inventory(given) {
      parseOptions('inventory', z.object({ org: needed, key: needed }), given);
      const { org, ...rest } = given;
      return listing('inventory')({ ...rest, filter: { ...rest.filter, org } });
    },
    documentSink: (sink) => documentSink(connection, sink),
    async request(request, call) {
      parseRequest(request);
      const { method = request.json === undefined ? 'GET' : 'POST' } = request;
      return connection.send({ idempotent: method === 'GET', ...request, method }, call);
    },
  };
}
