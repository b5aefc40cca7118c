import { stringify } from 'lossless-json';
import type { z } from 'zod';
import type { Readers } from './verdict.ts';

type Fields = Readonly<Record<string, string | number | boolean | undefined>>;

/** What a request carries. Fields whose value is `undefined` are left out. */
export interface RequestParts {
  /** Sent in order, with {@link percentEncode}. */
  query?: Fields;
  headers?: Fields;
  /** A JSON body. A `bigint` is written as a bare number. */
  json?: unknown;
  /** A form-encoded body. */
  form?: Fields;
  /** A body that is sent as it is. */
  body?: string;
  /** Values made for this request, such as signatures, that no error may show. */
  secrets?: readonly string[];
}

/** One call to an API. Its readers replace the client's. */
export interface HttpRequest<Data = unknown, Token = undefined> extends RequestParts, Readers {
  /** Default `GET`, or `POST` if there is a body. */
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Added to `baseUrl`. Errors show it, so a path that is a secret belongs in `baseUrl`. */
  path: string;
  /** Called just before each attempt leaves. Its query and headers add to the request's; its body replaces. */
  sign?(attempt: { token: Token; now: number }): RequestParts;
  /** Checks and types the data. Data that does not fit fails with `BAD_RESPONSE`. */
  schema?: z.ZodType<Data>;
  /** `false` for a write that must not happen twice: it is sent again only if it is known not to have been done. */
  idempotent?: boolean;
  /** One of the client's `namedQuotas`, which this call spends as well as the general one. */
  quota?: string;
}

/** A request as it goes on the wire. */
export interface Outgoing {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
}

/** Escapes every byte but `A-Z a-z 0-9 - _ . ~`, as RFC 3986 and most request signatures ask. */
export const percentEncode = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

const given = (fields: Fields): [string, string][] =>
  Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));

function bodyOf({ json, form, body }: RequestParts): [body?: string, type?: string] {
  if (json !== undefined) return [stringify(json), 'application/json'];
  if (form)
    return [String(new URLSearchParams(given(form))), 'application/x-www-form-urlencoded;charset=UTF-8'];
  return [body];
}

/** Puts a request and its signed parts together. Whatever the path holds, the host is that of `base`. */
export function toOutgoing<Token>(
  base: URL,
  request: HttpRequest<unknown, Token>,
  signed: RequestParts,
): Outgoing {
  const [body, type] = bodyOf({ ...request, ...signed });
  const headers: Record<string, string> = type ? { 'content-type': type } : {};
  for (const [name, value] of given({ ...request.headers, ...signed.headers }))
    headers[name.toLowerCase()] = value;

  const path = request.path
    ? `${base.pathname.replace(/\/$/, '')}/${request.path.replace(/^\//, '')}`
    : base.pathname;
  const pairs = given({ ...request.query, ...signed.query }).map((pair) => pair.map(percentEncode).join('='));
  const query = (base.search ? [base.search.slice(1), ...pairs] : pairs).join('&');
  const url = `${base.origin}${path}${query && (path.includes('?') ? '&' : '?')}${query}`;
  return { url, method: request.method ?? (body === undefined ? 'GET' : 'POST'), headers, body };
}
