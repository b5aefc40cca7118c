import { type Clock, formatWallTime, systemClock } from '@sync/core';
import { log } from '../fake/collections.ts';
import { credentialsIn } from '../fake/credentials.ts';
import { Refusal } from '../fake/refusal.ts';
import { type FakeOptions, type FakeRequest, type FakeServer, fakeServer } from '../fake/server.ts';
import { HOUR_MS } from '../fake/time.ts';
import { createWrites, type FakeWrites, type WriteQuirks } from '../fake/writes.ts';
import { type AuthQuirks, type CloudCredentials, fakeAuth, sessionCookies } from './auth.ts';
import { type FakeCloudForm, standardForms } from './forms.ts';
import { argumentsIn, operate } from './operations.ts';
import type { FakeCloudQuery, QueryQuirks } from './query.ts';
import { type ErrorShape, refusalBody } from './refusal.ts';
import { FakeCloudTable } from './table.ts';
import { withWrittenFields } from './writing/forms.ts';
import { WRITES, write } from './writing/write.ts';

/** A switch for each thing about the WebAPI that differs between sites, or that nobody has published. */
export interface CloudQuirks extends AuthQuirks, QueryQuirks {
  /** Whether auditing and disabling move `FModifyDate`. Default `false`. */
  statusMovesModifyDate: boolean;
  /** How far the server's clock is ahead. */
  clockOffsetMs: number;
  /** The zone of its wall clock. Default `Asia/Shanghai`. */
  timeZone: string;
  /** Digits after the seconds of a stamp, 0 to 7. Default 3. */
  fractionDigits: number;
  /** How errors are wrapped. By default, as a row for `ExecuteBillQuery` and as an object otherwise. */
  errorShape: ErrorShape | undefined;
  /** Past this many calls a second, the answer is `MsgCode` 14. */
  callsPerSecond: number | undefined;
  /** Whether replies have a `Date` header. Default `true`. */
  dateHeader: boolean;
}

/** Options of {@link fakeKingdeeCloud}. */
export interface FakeKingdeeCloudOptions extends FakeOptions, Partial<CloudCredentials> {
  /** How many records a form starts with, by form id. Default 30. */
  records?: Record<string, number>;
  /** Default 3. */
  linesPerBill?: number;
  /** More forms, or replacements of the standard ones. They start empty unless they can `generate`. */
  forms?: Record<string, FakeCloudForm>;
  /** Added to the latency for each row of a reply. */
  msPerRow?: number;
  quirks?: Partial<CloudQuirks>;
  /** How it takes writes, to begin with. */
  writes?: Partial<WriteQuirks>;
}

/** A fake Kingdee Cloud site. */
export interface FakeKingdeeCloud extends FakeServer {
  credentials: CloudCredentials;
  /** Spread into `createKingdeeCloud` to reach the fake in this process. */
  options: Omit<CloudCredentials, 'password'> & {
    baseUrl: string;
    fetch: typeof fetch;
    timeZone: string;
    clock: Clock;
  };
  /** The arguments of the latest queries, oldest first. */
  queries: readonly FakeCloudQuery[];
  /** Counts of logins tried, sessions opened and wrong passwords. Five of those lock the user. */
  auth: { logins: number; sessions: number; wrongPasswords: number };
  /** A form's records, to read and edit. */
  form(id: keyof typeof standardForms | (string & {})): FakeCloudTable;
  /** The server's wall time, now or a while ago, as it would stamp a record. */
  wallTime(agoMs?: number): string;
  writes: FakeWrites;
  dropSessions(): void;
  /** Answers the next call with this error, inside an HTTP 200. */
  refuseNext(msgCode: number, message?: string): void;
}

const DEFAULT_CREDENTIALS: CloudCredentials = {
  accountId: '64f0fakeacct01',
  username: '同步用户',
  password: 'fake-password',
  appId: '100001_ZmFrZS1hcHAta2V5LTAwMDAwMDAwMDAx',
  appSecret: 'fake-app-secret-0000000000000001',
};

const DEFAULT_QUIRKS: CloudQuirks = {
  logins: ['sign', 'appSecret', 'password', 'signedHeaders'],
  signAlgorithm: 'sha256',
  clockToleranceMs: Number.POSITIVE_INFINITY,
  gateway: false,
  maxLimit: 10_000,
  emptyEntryId: 0,
  decimalsAsText: false,
  emptyText: '',
  statusMovesModifyDate: false,
  clockOffsetMs: 0,
  timeZone: 'Asia/Shanghai',
  fractionDigits: 3,
  errorShape: undefined,
  callsPerSecond: undefined,
  dateHeader: true,
};

const ROUTE = /\/Kingdee\.BOS\.WebApi\.ServicesStub\.(AuthService|DynamicFormService)\.(\w+)\.common\.kdsvc$/;

/**
 * A Kingdee Cloud (K3) site that checks signatures and evaluates filters. It answers reads and writes; its tables take
 * edits.
 *
 * @example
 * ```ts
 * import { readAll } from '@sync/core';
 * import { createKingdeeCloud } from '@sync/kingdee-cloud';
 * import { fakeKingdeeCloud } from '@sync/testing';
 *
 * const fake = fakeKingdeeCloud();
 * fake.form('BD_MATERIAL').add({ FNumber: 'SP00001' });
 * console.log(await readAll(createKingdeeCloud(fake.options).materials()));
 * ```
 */
export function fakeKingdeeCloud(options: FakeKingdeeCloudOptions = {}): FakeKingdeeCloud {
  const { clock = systemClock, records = {}, linesPerBill = 3, msPerRow = 0 } = options;
  const credentials = credentialsIn(options, DEFAULT_CREDENTIALS);
  const quirks = { ...DEFAULT_QUIRKS, ...options.quirks };
  const now = () => clock.now() + quirks.clockOffsetMs;
  const auth = fakeAuth(credentials, quirks, now);
  const tables = new Map<string, FakeCloudTable>();
  const queries: FakeCloudQuery[] = [];
  const planned: Refusal[] = [];
  const writes = createWrites(clock, options.writes);

  function wallTime(agoMs = 0): string {
    const fraction = quirks.fractionDigits ? `.${'S'.repeat(quirks.fractionDigits)}` : '';
    return formatWallTime(now() - agoMs, quirks.timeZone, `yyyy-MM-dd'T'HH:mm:ss${fraction}`);
  }

  // The records were last changed between an hour and some weeks ago, the last one most recently.
  const pastStamps = Array.from({ length: 500 }, (_, i) => wallTime((i + 1) * HOUR_MS));
  const forms: Record<string, FakeCloudForm> = { ...withWrittenFields(standardForms), ...options.forms };
  for (const [id, form] of Object.entries(forms)) {
    const table = new FakeCloudTable(form, { wallTime, quirks });
    tables.set(id.toLowerCase(), table);
    for (let left = records[id] ?? (form.generate ? 30 : 0); left-- > 0; ) {
      table.add({}, { lineCount: linesPerBill, stamp: pastStamps[Math.min(left, pastStamps.length - 1)] });
    }
  }

  async function answer(request: FakeRequest): Promise<Response> {
    const [, service, operation = ''] = ROUTE.exec(request.url.pathname) ?? [];
    const notFound = new Response('<html><title>404 - File not found</title></html>', { status: 404 });
    if (!service || request.method !== 'POST') return notFound;
    const { argument, data } = argumentsIn(request.body);
    if (operation === 'Logout') return Response.json(auth.logout(request));
    if (service === 'AuthService') return auth.login(operation, argument) ?? notFound;
    try {
      const session = auth.admit(request);
      if (session instanceof Response) return session;
      if (!withinQuota()) throw new Refusal(14, '接口调用频率超过限制');
      if (planned.length > 0) throw planned.shift();
      if (WRITES.test(operation)) return write(operation, { argument, data }, tables, writes);
      if (operation.endsWith('BillQuery')) log(queries, data());
      const { body, rows } = operate(operation, data(), tables, quirks);
      if (rows * msPerRow > 0) await clock.sleep(rows * msPerRow);
      return new Response(body, { headers: sessionCookies(session) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return new Response(
        refusalBody(error, quirks.errorShape ?? (operation === 'ExecuteBillQuery' ? 'row' : 'object')),
      );
    }
  }

  const server = fakeServer(async (_, request) => {
    const response = auth.gateway(request) ?? (await answer(request));
    if (quirks.dateHeader) response.headers.set('date', new Date(now()).toUTCString());
    return response;
  }, options);
  const withinQuota = server.quota(
    ...(quirks.callsPerSecond ? [{ limit: quirks.callsPerSecond, perMs: 1000 }] : []),
  );

  const { password, ...app } = credentials;
  return {
    ...server,
    options: {
      ...app,
      baseUrl: 'http://127.0.0.1/K3Cloud',
      fetch: server.fetch,
      timeZone: quirks.timeZone,
      clock,
    },
    credentials,
    queries,
    auth: auth.counts,
    form(id) {
      const table = tables.get(id.toLowerCase());
      if (!table) throw new RangeError(`The fake has no form ${id}.`);
      return table;
    },
    wallTime,
    writes: writes.controls,
    dropSessions: auth.dropSessions,
    refuseNext: (msgCode, message = '操作失败') => void planned.push(new Refusal(msgCode, message)),
  };
}
