import { randomUUID } from 'node:crypto';
import {
  formatWallTime,
  type JsonReply,
  type Lockout,
  type Refusal,
  type SignedIn,
  type SignInContext,
  type Verdict,
} from '@sync/core';
import { z } from 'zod';
import type { Settings } from './options.ts';
import { read } from './replies.ts';

const MINUTE_MS = 60_000;
const ALLOWED_SKEW_MS = 5 * MINUTE_MS;

/** Five wrong secrets lock an app for three minutes, which the first pause outlasts. */
export const LOCKOUT: Lockout = {
  // A bad parameter, and the gateway's codes, say nothing of the secret.
  counts: ({ vendorCode = '' }) => !/^(603|2\d{3})$/.test(vendorCode),
  pausesMs: [3, 15, 60, 360, 1440].map((minutes) => minutes * MINUTE_MS),
};

const refused = (message: string): Refusal => ({ code: 'AUTH_FAILED', message });
const WRONG_SECRET = refused(
  'Check "clientId" and "clientSecret", and that the app is enabled. Five wrong secrets lock it for three minutes.',
);
const WRONG_USER = refused('Check "accountId" and "username", the clock of this host and "timeZone".');
const WRONG_TIME: Refusal = {
  code: 'CLOCK_SKEW',
  message: 'Put the clock of this host within five minutes of the server, and check "timeZone".',
};
const NO_ENDPOINT: Refusal = {
  message: 'Check the path prefix in "baseUrl". Sites before V6.0.1 need auth: "legacy".',
};

const token = z.string().min(1);
const milliseconds = z.coerce.number().catch(0);
const lasting = (ms: number) => (ms > 0 ? ms : undefined);

/** In a sign-in, three codes mean something else than in a call. */
function readToken(reply: JsonReply, now: number): Verdict {
  const { errorCode, message } = Object(reply.body);
  const skewMs = Math.abs(Date.parse(reply.headers.get('date') ?? '') - now);
  const isLate = /timestamp|时间/i.test(message) || skewMs > ALLOWED_SKEW_MS;
  const vendorCode = String(errorCode);
  const refusal = { 401: WRONG_SECRET, 404: NO_ENDPOINT, 603: isLate ? WRONG_TIME : WRONG_USER }[vendorCode];
  return refusal ? { ...refusal, vendorCode, said: message } : read(reply);
}

function readLegacy(reply: JsonReply, refusal: Refusal): Verdict {
  const { data, state, errorCode, message, errorMsg } = Object(reply.body);
  if (state === 'success' && data?.success !== false) return { data };
  const vendorCode = (data?.error_code ?? errorCode)?.toString();
  // These calls have no published error codes. So any but a routing, throttling or server error is taken for a wrong
  // secret, which counts towards locking the app.
  if (reply.status >= 500 || /^(40[345]|429|500|999|2\d{3})$/.test(errorCode)) return read(reply);
  return { ...refusal, vendorCode, said: data?.error_desc ?? message ?? errorMsg };
}

/** Gets access tokens. */
export function createSignIn(settings: Settings) {
  const { clientId, clientSecret, accountId, username, language, tenantId: tenantid, clock } = settings;
  const common = { headers: { 'x-acgw-identity': settings.identity }, quota: 'signIn' };

  function timestampAt(now: number): string {
    if (settings.timestampFormat === 'wall') return formatWallTime(now, settings.timeZone);
    return settings.timestampFormat === 'iso' ? new Date(now).toISOString() : String(now);
  }

  async function current({ request }: SignInContext<string>): Promise<SignedIn<string>> {
    const app = { client_id: clientId, client_secret: clientSecret, username, accountId, language };
    const { access_token, expires_in } = await request({
      ...common,
      path: '/kapi/oauth2/getToken',
      sign: ({ now }) => ({ json: { ...app, nonce: randomUUID(), timestamp: timestampAt(now) } }),
      read: (reply) => readToken(reply, clock.now()),
      schema: z.object({ access_token: token, expires_in: milliseconds }),
    });
    return { token: access_token, expiresInMs: lasting(expires_in) };
  }

  async function legacy({ request, hide }: SignInContext<string>): Promise<SignedIn<string>> {
    const { app_token } = await request({
      ...common,
      path: '/api/getAppToken.do',
      json: { appId: clientId, appSecret: clientSecret, accountId, tenantid, language },
      read: (reply) => readLegacy(reply, WRONG_SECRET),
      schema: z.object({ app_token: token }),
    });
    hide(app_token);
    const { access_token, expire_time } = await request({
      ...common,
      path: '/api/login.do',
      json: {
        user: username,
        usertype: settings.userType,
        apptoken: app_token,
        accountId,
        tenantid,
        language,
      },
      // An app token works once.
      idempotent: false,
      read: (reply) => readLegacy(reply, refused('Check "username", "userType" and "accountId".')),
      schema: z.object({ access_token: token, expire_time: milliseconds }),
    });
    return { token: access_token, expiresInMs: lasting(expire_time - clock.now()) };
  }

  return settings.auth === 'legacy' ? legacy : current;
}
