import {
  type Call,
  type ClientOptions,
  clientOptionsShape,
  createHttpClient,
  parseOptions,
} from '@sync/core';
import { z } from 'zod';
import { decryptor } from './decrypt.ts';
import { readDetail, readEnvelope } from './errors.ts';
import { signIn } from './sign-in.ts';
import type { Params } from './signature.ts';
import { type Method, type Session, signed } from './signed-request.ts';

/** Options of `createKingdeeYxc`. */
export interface KingdeeYxcOptions extends ClientOptions {
  /** The application's id on the open platform. */
  clientId: string;
  /** The application's secret on the open platform. */
  clientSecret: string;
  /** Names the account book that has authorised the application. */
  outerInstanceId: string;
}

/** Any call to the API. */
export interface YxcRequest<Data = unknown> {
  /** As in `/jdy/v2/bd/material`. Without a leading slash, it is under `/jdy/v2/`. */
  path: string;
  /** Default `GET`, or `POST` if there is a body. */
  method?: Method;
  params?: Params;
  /** The body. */
  json?: unknown;
  /** Whether the call may be repeated after a failure that may have come too late. Default: only a `GET`. */
  idempotent?: boolean;
  /** Checks and types the reply's `data`. */
  schema?: z.ZodType<Data>;
}

const id = z.string().regex(/^[!-~]+$/, 'expected an id as text, with no spaces');

const optionsSchema = z.strictObject({
  clientId: id,
  clientSecret: z.string().min(1),
  outerInstanceId: id,
  ...clientOptionsShape,
  baseUrl: clientOptionsShape.baseUrl.default('https://api.kingdee.com'),
  // YXC limits calls a minute, and names no limit on calls at once. The client narrows if it slows down or throttles.
  concurrency: clientOptionsShape.concurrency.unwrap().default(64),
});

export const pathOption = z
  .string()
  .regex(/^\/?[\w-]+(\/[\w-]+)*$/, 'expected a path with no host or query, as in /jdy/v2/bd/material')
  .transform((path) => (path.startsWith('/') ? path : `/jdy/v2/${path}`));

// Names are signed as they are, and the syntax of arrays is not documented.
export const paramsOption = z
  .record(
    z.string().regex(/^[\w.-]+$/),
    z.union([z.string(), z.number(), z.boolean(), z.undefined()], 'expected text, a number or a boolean'),
  )
  .default({});

const MINUTE_MS = 60_000;

/** One account book's connection: one quota and one token for all its sources. */
export function createGateway(options: KingdeeYxcOptions) {
  const { clientId, clientSecret, outerInstanceId, ...shared } = parseOptions(
    'createKingdeeYxc',
    optionsSchema,
    options,
  );
  const app = { clientId, clientSecret, outerInstanceId };
  const http = createHttpClient<Session>({
    ...shared,
    name: 'Kingdee YXC',
    account: [clientId, outerInstanceId],
    secrets: [clientSecret],
    quota: [{ limit: 500, perMs: MINUTE_MS }],
    namedQuotas: { token: [{ limit: 2, perMs: MINUTE_MS }] },
    read: readEnvelope,
    signIn: (context) => signIn(app, context),
  });

  return {
    /** Which account book this is, with no secret. */
    tenant: { site: http.site(), outerInstanceId },
    timeZone: shared.timeZone,
    clock: shared.clock,
    width: http.width,
    decryptor: () => decryptor(clientSecret),
    request<Data>(request: YxcRequest<Data>, call?: Partial<Call>): Promise<Data> {
      const { path, params = {}, json, schema, method = json === undefined ? 'GET' : 'POST' } = request;
      const idempotent = request.idempotent ?? method === 'GET';
      return http.request({ ...signed(app, method, path, params), json, schema, idempotent }, call);
    },
    /** The reply's `data`, which is `undefined` if it says that there is no such record. */
    detail: (path: string, which: { id: string } | { number: string }, call: Call): Promise<unknown> =>
      http.request({ ...signed(app, 'GET', path, which), read: readDetail }, call),
  };
}

export type Gateway = ReturnType<typeof createGateway>;
