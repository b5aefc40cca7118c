import { type Clock, formatWallTime, type QuotaWindow, systemClock } from '@sync/core';
import { log } from '../fake/collections.ts';
import { credentialsIn } from '../fake/credentials.ts';
import { jsonResponse } from '../fake/json.ts';
import { seededRandom } from '../fake/random.ts';
import { Refusal } from '../fake/refusal.ts';
import { type FakeOptions, type FakeRequest, type FakeServer, fakeServer } from '../fake/server.ts';
import { HOUR_MS } from '../fake/time.ts';
import { createWrites, type FakeWrites, type WriteQuirks } from '../fake/writes.ts';
import { fakeAuth, type KapiCredentials } from './auth.ts';
import { forms } from './forms.ts';
import { type FakeKapiQuery, list, queryIn } from './list.ts';
import { type KapiQuirks, usualQuirks } from './quirks.ts';
import { refusalResponse } from './refusal.ts';
import { FakeKapiTable } from './table.ts';
import { WRITES, write } from './write.ts';

type Name = keyof typeof forms;

/** Options of {@link fakeKingdeeKapi}. Each form's name gives how many records it starts with: 30 by default. */
export interface FakeKingdeeKapiOptions
  extends FakeOptions,
    Partial<KapiCredentials>,
    Partial<Record<Name, number>> {
  seed?: number;
  quirks?: Partial<KapiQuirks>;
  /** How it takes writes, to begin with. */
  writes?: Partial<WriteQuirks>;
  /** By default Galaxy Flagship's four limits. `false` lifts them. */
  rateLimit?: false | readonly QuotaWindow[];
  /** How many calls have been paid for. */
  paidCalls?: number;
}

/** A fake kapi site, with a table for each form. */
export interface FakeKingdeeKapi extends FakeServer, Record<Name, FakeKapiTable> {
  credentials: KapiCredentials;
  /** Spread into `createKingdeeKapi` to reach the fake in this process. */
  options: Omit<KapiCredentials, 'identity'> &
    Pick<KapiQuirks, 'auth' | 'timeZone'> & {
      identity?: string;
      baseUrl: string;
      fetch: typeof fetch;
      clock: Clock;
      rateLimit?: false;
    };
  /** What the latest calls to lists asked for, oldest first. */
  queries: readonly FakeKapiQuery[];
  /** Counts of sign-ins tried, tokens issued, wrong secrets, and the locks that five of those bring. */
  auth: { signIns: number; tokens: number; wrongSecrets: number; locks: number };
  /** The server's wall time, now or a while ago, as it would stamp a record. */
  wallTime(agoMs?: number): string;
  writes: FakeWrites;
  expireTokens(): void;
  /** Answers the next call to a list with this error. */
  refuseNext(code: string | number, message?: string): void;
}

const REPEAT_MS = 30_000;
const OLDEST_HOURS = 500;

const DEFAULT_CREDENTIALS: KapiCredentials = {
  accountId: '1900000000000000001',
  username: 'sync-user',
  clientId: 'sync_app',
  clientSecret: 'Fake-client-secret-0001!',
  identity: 'ZmFrZS1nYXRld2F5LWlkZW50aXR5',
};

const FLAGSHIP_QUOTA = [
  { limit: 20, perMs: 1000 },
  { limit: 500, perMs: 60_000 },
  { limit: 10_000, perMs: HOUR_MS },
  { limit: 200_000, perMs: 24 * HOUR_MS },
];

/**
 * A Kingdee OpenAPI (kapi) site. Any path under `/kapi/v2/` that names a form lists it, as a tenant's API would,
 * unless it ends in `save`, `submit`, `audit`, `unaudit`, `delete`, `disable` or `enable`.
 */
export function fakeKingdeeKapi(options: FakeKingdeeKapiOptions = {}): FakeKingdeeKapi {
  const { clock = systemClock, rateLimit = FLAGSHIP_QUOTA } = options;
  let { paidCalls = Number.POSITIVE_INFINITY } = options;
  const credentials = credentialsIn(options, DEFAULT_CREDENTIALS);
  const quirks = { ...usualQuirks, ...options.quirks };
  const random = seededRandom(options.seed);
  const now = () => clock.now() + quirks.clockOffsetMs;
  const wallTime = (agoMs = 0) => formatWallTime(now() - agoMs, quirks.timeZone);
  const auth = fakeAuth(credentials, quirks, now);
  const queries: FakeKapiQuery[] = [];
  const planned: Refusal[] = [];
  const writes = createWrites(clock, options.writes);
  const askedAt = new Map<string, number>();
  let lastId = 2190457730118456320n;

  // The records were last changed between an hour and some weeks ago, three at a time, the last most recently.
  const stamps: string[] = [];
  const seeded = Object.entries(forms).map(([name, form]) => {
    const table = new FakeKapiTable(form, { random, nextId: () => String(++lastId), wallTime, quirks });
    for (let left = options[name as Name] ?? 30; left-- > 0; ) {
      const hoursAgo = Math.min(Math.floor(left / 3) + 1, OLDEST_HOURS);
      stamps[hoursAgo] ??= wallTime(hoursAgo * HOUR_MS);
      table.add({}, stamps[hoursAgo]);
    }
    return [name, table] as const;
  });

  function refuseRepeat({ url, body }: FakeRequest): void {
    for (const [asked, at] of askedAt) if (at <= now() - REPEAT_MS) askedAt.delete(asked);
    if (askedAt.has(url + body)) throw new Refusal(604, '重复的请求，请稍后再试');
    askedAt.set(url + body, now());
  }

  function answer(request: FakeRequest): object {
    const { url, headers, method, body } = request;
    if (quirks.gateway && headers.get('x-acgw-identity') !== credentials.identity) {
      throw new Refusal(2501, '不存在应用信息');
    }
    if (!withinQuota()) throw new Refusal(quirks.gateway ? 2526 : 429, '请求过于频繁');
    if (method === 'POST' && !headers.get('content-type')?.includes('json'))
      throw new Refusal(415, '请使用 JSON');
    const path = url.pathname.startsWith(quirks.pathPrefix)
      ? url.pathname.slice(quirks.pathPrefix.length)
      : '';
    const signIn = auth.endpoints[path];
    if (signIn) return signIn(JSON.parse(body || '{}'));

    const [, table] = seeded.find(([, { form }]) => path.split('/').includes(form.name)) ?? [];
    if (!table || !path.startsWith('/kapi/v2/')) throw new Refusal(404, '未找到对应的 API');
    auth.admit(headers);
    if (paidCalls-- <= 0) throw new Refusal(2055, '调用次数已用完');
    if (planned.length > 0) throw planned.shift();
    if (quirks.refusesRepeats) refuseRepeat(request);
    const [, operation] = WRITES.exec(path) ?? [];
    if (operation) return write(operation, body, table, writes);
    const query = queryIn(request, table);
    log(queries, query);
    const data = list(table, query, quirks, random);
    return quirks.bareData ? data : { data, errorCode: '0', message: null, status: true };
  }

  const server = fakeServer((_, request) => {
    try {
      const reply = answer(request);
      return reply instanceof Response ? reply : jsonResponse(reply);
    } catch (error) {
      if (error instanceof Refusal) return refusalResponse(error, quirks);
      throw error;
    }
  }, options);
  const withinQuota = server.quota(...(rateLimit || []));

  return {
    ...server,
    ...(Object.fromEntries(seeded) as Record<Name, FakeKapiTable>),
    credentials,
    options: {
      ...credentials,
      identity: quirks.gateway ? credentials.identity : undefined,
      baseUrl: `http://127.0.0.1${quirks.pathPrefix}`,
      auth: quirks.auth,
      timeZone: quirks.timeZone,
      fetch: server.fetch,
      clock,
      rateLimit: rateLimit === false ? rateLimit : undefined,
    },
    queries,
    auth: auth.counts,
    wallTime,
    writes: writes.controls,
    expireTokens: auth.expireTokens,
    refuseNext: (code, message = '操作失败') => void planned.push(new Refusal(code, message)),
  };
}
