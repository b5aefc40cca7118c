import { type Clock, systemClock } from '@sync/core';
import { added } from '../fake/collections.ts';
import { seededRandom } from '../fake/random.ts';
import { type FakeOptions, type FakeRequest, type FakeServer, fakeServer } from '../fake/server.ts';
import { createWrites, type FakeWrites, type WriteQuirks } from '../fake/writes.ts';
import { createAccount } from './account.ts';
import { openBook, type YxcTableName } from './book.ts';
import { createGate, createQuota, type YxcCredentials } from './gateway.ts';
import { createLists } from './lists.ts';
import { usualQuirks, type YxcQuirks } from './quirks.ts';
import { gatewayFailure } from './replies.ts';
import type { YxcTable } from './table.ts';
import { writeRoutes } from './writing/routes.ts';

/** Options of {@link fakeYxc}. A table's name sets how many records it begins with, as in `materials: 10_000`. */
export interface FakeYxcOptions
  extends FakeOptions,
    Partial<YxcCredentials>,
    Partial<Record<YxcTableName, number>> {
  /** The same seed gives the same data. Default 1. */
  seed?: number;
  /** The share of each table that begins disabled, or not approved. Default 0.05. */
  disabledShare?: number;
  /** `false` lifts the limits of 500 calls and 2 token calls a minute. */
  rateLimit?: false;
  /** How far the server's clock is ahead of `clock`. */
  clockOffsetMs?: number;
  quirks?: Partial<YxcQuirks>;
  /** How it takes writes, to begin with. */
  writes?: Partial<WriteQuirks>;
}

/** A fake YXC account book, with a table for each list. */
export interface FakeYxc
  extends FakeServer,
    Record<YxcTableName, YxcTable>,
    Readonly<ReturnType<typeof createAccount>['controls']> {
  credentials: YxcCredentials;
  /** Spread into `createKingdeeYxc` to reach the fake in this process. */
  options: YxcCredentials & { baseUrl: string; fetch: typeof fetch; clock: Clock; rateLimit?: false };
  /** They may be changed at any time. */
  quirks: YxcQuirks;
  writes: FakeWrites;
  setClockOffset(ms: number): void;
  /** Takes away the permission for a path, such as `bd/material_detail`. Gives a function that returns it. */
  deny(path: string): () => void;
}

const AUTH = '/jdyconnector/app_management/';
const API = '/jdy/v2/';

/**
 * A fake of the Kingdee YXC open API, with generated data, that checks signatures, tokens and quotas.
 *
 * @example
 * ```ts
 * import { readAll } from '@sync/core';
 * import { createKingdeeYxc } from '@sync/kingdee-yxc';
 * import { fakeYxc } from '@sync/testing';
 *
 * const fake = fakeYxc({ materials: 50 });
 * console.log(await readAll(createKingdeeYxc(fake.options).materials()));
 * ```
 */
export function fakeYxc(options: FakeYxcOptions = {}): FakeYxc {
  const {
    clientId = '300001',
    clientSecret = 'fake-client-secret-0123456789abc',
    outerInstanceId = '100000000000000001',
    clock = systemClock,
    seed = 1,
    disabledShare = 0.05,
    latencyMs,
    rateLimit,
    clockOffsetMs,
    quirks: chosen,
    writes: writeQuirks,
    ...counts
  } = options;
  const credentials = { clientId, clientSecret, outerInstanceId };
  const quirks = { ...usualQuirks, ...chosen };
  let offsetMs = clockOffsetMs ?? 0;
  const { book, tables } = openBook({
    counts,
    seed,
    disabledShare,
    quirks,
    now: () => clock.now() + offsetMs,
  });

  const server = fakeServer((_request, received) => answer(received), { clock, latencyMs });
  const gate = createGate(book, credentials);
  const account = createAccount(book, credentials);
  const lists = createLists(book, clientSecret, seededRandom(seed));
  const perMinute = (limit: number) => createQuota(book, server, rateLimit === false ? Infinity : limit);
  const quotas = {
    calls: perMinute(500),
    tokens: perMinute(2),
    authorize: perMinute(quirks.authorizePerMinute),
  };
  const denied = new Set<string>();
  const writes = createWrites(clock, writeQuirks);
  const posts = writeRoutes(tables, writes);

  const routes = new Map<string, (query: URLSearchParams) => Response>([
    [`${AUTH}push_app_authorize`, (query) => quotas.authorize() ?? account.authorize(query)],
    [`${AUTH}kingdee_auth_token`, (query) => quotas.tokens() ?? account.issueToken(query)],
  ]);
  for (const table of Object.values(tables)) {
    routes.set(API + table.entity.path, (query) => lists.list(table, query));
    if (table.entity.detail)
      routes.set(`${API}${table.entity.path}_detail`, (query) => lists.detail(table, query));
  }

  function answer(request: FakeRequest): Response {
    const { pathname, searchParams } = request.url;
    const post = request.method === 'POST' && posts.get(pathname.slice(API.length));
    const route = post ? () => post(JSON.parse(request.body)) : routes.get(pathname);
    if (!route) return gatewayFailure(5001, 'API not found');
    if (!post && request.method !== (pathname.endsWith('authorize') ? 'POST' : 'GET')) {
      return gatewayFailure(5002, 'Method not allowed');
    }
    const refusal = gate(request) ?? quotas.calls();
    if (refusal || pathname.startsWith(AUTH)) return refusal ?? route(searchParams);
    if (denied.has(pathname)) return gatewayFailure(4012, 'No permission for this API');
    book.settle();
    return account.checkToken(request.headers) ?? route(searchParams);
  }

  return {
    ...server,
    ...tables,
    ...account.controls,
    credentials,
    options: { ...credentials, baseUrl: 'http://127.0.0.1', fetch: server.fetch, clock, rateLimit },
    quirks,
    writes: writes.controls,
    setClockOffset(ms) {
      offsetMs = ms;
    },
    deny: (path) => added(denied, API + path),
  };
}
