import { randomUUID } from 'node:crypto';
import { parseWallTime } from '@sync/core';
import { Refusal } from '../fake/refusal.ts';
import { MINUTE_MS } from '../fake/time.ts';
import type { KapiQuirks } from './quirks.ts';

/** The one app that the fake knows. */
export interface KapiCredentials {
  accountId: string;
  username: string;
  clientId: string;
  clientSecret: string;
  identity: string;
}

type Body = Record<string, unknown>;

const LOCK_MS = 3 * MINUTE_MS;

/** Issues and checks tokens, in the current way and the legacy one. */
export function fakeAuth(account: KapiCredentials, quirks: KapiQuirks, now: () => number) {
  const counts = { signIns: 0, tokens: 0, wrongSecrets: 0, locks: 0 };
  const tokens = new Map<string, number>();
  const appTokens = new Set<unknown>();
  const nonces = new Map<unknown, number>();
  let wrongInARow = 0;
  let lockedUntil = 0;

  function checkSecret(id: unknown, secret: unknown): void {
    counts.signIns++;
    if (now() < lockedUntil) throw new Refusal(401, '密钥错误次数过多，应用已锁定，请180秒后再试');
    if (id === account.clientId && secret === account.clientSecret) {
      wrongInARow = 0;
      return;
    }
    counts.wrongSecrets++;
    if (++wrongInARow % 5 === 0) {
      counts.locks++;
      lockedUntil = now() + LOCK_MS;
    }
    throw new Refusal(401, '第三方应用编码或密钥不正确');
  }

  function issue(): string {
    if (quirks.newTokenVoidsOld) tokens.clear();
    const token = `fake-token-${randomUUID()}`;
    tokens.set(token, now() + quirks.tokenLifeMs);
    counts.tokens++;
    return token;
  }

  function timeOf(text: unknown): number {
    if (typeof text !== 'string') return Number.NaN;
    if (/^\d{13}$/.test(text)) return Number(text);
    return text.endsWith('Z') ? Date.parse(text) : Number(parseWallTime(text, quirks.timeZone));
  }

  function getToken(body: Body) {
    if (!(Math.abs(timeOf(body.timestamp) - now()) <= 5 * MINUTE_MS)) {
      throw new Refusal(603, '请求参数错误：timestamp 与服务器时间相差超过5分钟');
    }
    if (!body.nonce || (nonces.get(body.nonce) ?? 0) > now())
      throw new Refusal(603, '请求参数错误：nonce 已使用');
    nonces.set(body.nonce, now() + 10 * MINUTE_MS);
    checkSecret(body.client_id, body.client_secret);
    if (body.username !== account.username || body.accountId !== account.accountId) {
      throw new Refusal(603, '请求参数错误：用户或数据中心不存在');
    }
    const data = { access_token: issue(), token_type: 'Bearer', expires_in: String(quirks.tokenLifeMs) };
    return { data, errorCode: '0', message: '', status: true };
  }

  const legacy = (work: (body: Body) => object) => (body: Body) => {
    try {
      const expire_time = now() + quirks.tokenLifeMs;
      const data = { ...work(body), success: true, error_code: '0', error_desc: '', expire_time };
      return { data, state: 'success', status: true };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const data = { success: false, error_code: String(error.code), error_desc: error.message };
      return { data, state: 'error', status: false };
    }
  };

  const getAppToken = legacy((body) => {
    checkSecret(body.appId, body.appSecret);
    const app_token = `fake-app-token-${randomUUID()}`;
    appTokens.add(app_token);
    return { app_token };
  });

  const login = legacy((body) => {
    if (!appTokens.delete(body.apptoken)) throw new Refusal(401, 'apptoken 无效或已使用');
    if (body.user !== account.username || body.usertype !== 'UserName') throw new Refusal(603, '用户不存在');
    return { access_token: issue() };
  });

  const endpoints: Record<string, (body: Body) => object> =
    quirks.auth === 'token'
      ? { '/kapi/oauth2/getToken': getToken }
      : { '/api/getAppToken.do': getAppToken, '/api/login.do': login };

  return {
    counts,
    endpoints,
    expireTokens: () => tokens.clear(),
    admit(headers: Headers): void {
      if ((tokens.get(headers.get('accesstoken') ?? '') ?? 0) <= now())
        throw new Refusal(401, '未经授权的访问。');
    },
  };
}
