import { createHash, randomUUID } from 'node:crypto';
import { mac } from '../fake/mac.ts';
import { Refusal } from '../fake/refusal.ts';
import type { FakeRequest } from '../fake/server.ts';

/** The one account of a fake tenant. */
export interface CloudCredentials {
  accountId: string;
  username: string;
  password: string;
  appId: string;
  appSecret: string;
}

export type FakeCloudAuth = 'sign' | 'appSecret' | 'password' | 'signedHeaders';

/** What nobody has published about signing in. */
export interface AuthQuirks {
  /** The modes that the site allows. Default: all four. */
  logins: readonly FakeCloudAuth[];
  signAlgorithm: 'sha256' | 'sha1';
  /** How far a signed timestamp may be from the server's clock. Default: any distance. */
  clockToleranceMs: number;
  /** A gateway stands before the site: it wants signed headers, and refuses with HTTP 519. */
  gateway: boolean;
}

const SESSION_MS = 20 * 60_000;
const LOCKED_AFTER = 5;
const MASK = Buffer.from('0054f397c6234378b09ca7d3e5debce7');
const LOGINS: Record<string, { mode: FakeCloudAuth; names: string[] }> = {
  ValidateUser: { mode: 'password', names: ['acctid', 'username', 'password', 'lcid'] },
  LoginByAppSecret: { mode: 'appSecret', names: ['acctid', 'username', 'appid', 'appsecret', 'lcid'] },
  LoginBySign: { mode: 'sign', names: ['acctid', 'username', 'appid', 'timestamp', 'sign', 'lcid'] },
};

const sessionLost = () => new Refusal(1, '会话信息已丢失，请重新登录');
const atGateway = (errcode: number, description: string) =>
  Response.json({ errcode, description }, { status: 519 });

/** The logins, signed headers and sessions of a site whose clock is `now`. */
export function fakeAuth(account: CloudCredentials, quirks: AuthQuirks, now: () => number) {
  const { accountId, username, password, appId, appSecret } = account;
  const lastUsed = new Map<string, number>();
  const counts = { logins: 0, sessions: 0, wrongPasswords: 0 };

  function openSession(): string {
    const id = randomUUID();
    lastUsed.set(id, now());
    counts.sessions++;
    return id;
  }

  const sessionOf = ({ headers }: FakeRequest) =>
    headers.get('kdservice-sessionid') ??
    /kdservice-sessionid=([^;]+)/.exec(headers.get('cookie') ?? '')?.[1] ??
    '';

  // Seconds and milliseconds are both in use.
  const isFresh = (timestamp: string) =>
    Math.abs(Number(timestamp) * (timestamp.length > 11 ? 1 : 1000) - now()) <= quirks.clockToleranceMs;

  function resultOf(mode: FakeCloudAuth, given: Record<string, string>): number {
    if (!quirks.logins.includes(mode) || given.acctid !== accountId) return -1;
    if (given.username !== username) return 0;
    if (mode === 'password') {
      if (given.password !== password) counts.wrongPasswords++;
      return Number(given.password === password && counts.wrongPasswords < LOCKED_AFTER);
    }
    if (given.appid !== appId) return -1;
    if (mode === 'appSecret') return given.appsecret === appSecret ? 1 : -1;
    const { timestamp = '', sign } = given;
    const signed = [appSecret, timestamp, appId, username, accountId].sort((a, b) => (a < b ? -1 : 1));
    const expected = createHash(quirks.signAlgorithm).update(signed.join('')).digest('hex');
    return sign === expected && isFresh(timestamp) ? 1 : -1;
  }

  function gatewaySigned({ headers, url }: FakeRequest): boolean {
    const [clientId, masked = ''] = appId.split('_');
    const key = btoa(
      String.fromCharCode(...Buffer.from(masked, 'base64').map((byte, i) => byte ^ (MASK[i] ?? 0))),
    );
    const signed = ['x-api-nonce', 'x-api-timestamp'].map((name) => `${name}:${headers.get(name)}\n`);
    const text = `POST\n${url.pathname.replaceAll('/', '%2F')}\n\n${signed.join('')}`;
    return headers.get('x-api-clientid') === clientId && headers.get('x-api-signature') === mac(key, text);
  }

  return {
    counts,
    dropSessions: () => lastUsed.clear(),
    logout: (request: FakeRequest) => lastUsed.delete(sessionOf(request)),
    /** What the gateway answers in the site's place, if anything. */
    gateway(request: FakeRequest): Response | undefined {
      if (!quirks.gateway) return undefined;
      if (!gatewaySigned(request)) return atGateway(4002, 'signature error');
      return isFresh(request.headers.get('x-api-timestamp') ?? '')
        ? undefined
        : atGateway(4006, 'timestamp expired');
    },
    /** Answers a login whose arguments `argument` gives by place or by name. */
    login(operation: string, argument: (index: number, name: string) => unknown): Response | undefined {
      const login = LOGINS[operation];
      if (!login) return undefined;
      counts.logins++;
      const given = Object.fromEntries(login.names.map((name, i) => [name, String(argument(i, name))]));
      const LoginResultType = resultOf(login.mode, given);
      if (LoginResultType !== 1) {
        return Response.json({ LoginResultType, Message: '用户名或密码错误，登录失败', Context: null });
      }
      const id = openSession();
      const Context = { SessionId: 'not-the-session-id', UserName: username };
      const body = { LoginResultType, Message: null, KDSVCSessionId: id, IsSuccessByAPI: true, Context };
      return Response.json(body, { headers: sessionCookies(id) });
    },
    /** The id of the request's session, or the reply that turns it away. Throws if the session is lost. */
    admit(request: FakeRequest): string | Response {
      const id = sessionOf(request);
      if (now() - (lastUsed.get(id) ?? Number.NEGATIVE_INFINITY) < SESSION_MS) {
        lastUsed.set(id, now());
        return id;
      }
      const { headers } = request;
      if (!headers.has('x-kd-appdata') || !quirks.logins.includes('signedHeaders')) throw sessionLost();
      const appData = Buffer.from(headers.get('x-kd-appdata') ?? '', 'base64').toString();
      const [givenAccount, givenUser, lcid] = appData.split(',');
      if (givenAccount !== accountId) return new Response('Fail to verify thirty passport', { status: 500 });
      const signed =
        headers.get('x-kd-appkey') === appId &&
        headers.get('x-kd-signature') === mac(appSecret, appId + appData);
      const known = givenUser === username && ['2052', '1033', '3076'].includes(lcid ?? '');
      if (!signed || !known || !gatewaySigned(request)) throw sessionLost();
      return openSession();
    },
  };
}

export const sessionCookies = (id: string): [string, string][] => [
  ['set-cookie', `kdservice-sessionid=${id}; path=/; HttpOnly`],
  ['set-cookie', `ASP.NET_SessionId=${id.slice(-12)}; path=/; HttpOnly`],
];
