import { hash } from 'node:crypto';
import { Refusal } from '../fake/refusal.ts';
import { DAY_MS } from '../fake/time.ts';
import type { Platform } from './platform.ts';

/** The app that the fake accepts. */
export interface JushuitanApp {
  appKey: string;
  appSecret: string;
  /** A service provider's app can neither fetch nor refresh a token. */
  serviceProvider: boolean;
}

const LIFETIME_MS = 30 * DAY_MS;
const SKEW_MS = 600_000;
// The least age at which a token can be refreshed.
const REFRESH_FROM_MS = {
  always: 0,
  'after-15-days': 15 * DAY_MS,
  'in-last-12-hours': LIFETIME_MS - DAY_MS / 2,
};

/** Checks signatures, and issues and checks tokens. */
export function createAuth({ now, quirks }: Platform, { appKey, appSecret, serviceProvider }: JushuitanApp) {
  const issuedAt = new Map<string, number>();
  let issued = 0;
  const latest = () => ({
    accessToken: `fake-access-token-${issued}`,
    refreshToken: `fake-refresh-token-${issued}`,
  });
  const ageOf = (token: string) => now() - (issuedAt.get(token) ?? Number.NEGATIVE_INFINITY);

  function issue() {
    if (quirks.oldToken === 'voided') issuedAt.clear();
    if (quirks.oldToken !== 'given-again' || ageOf(latest().accessToken) >= LIFETIME_MS) issued++;
    const { accessToken, refreshToken } = latest();
    issuedAt.set(accessToken, now());
    return {
      access_token: accessToken,
      expires_in: LIFETIME_MS / 1000,
      refresh_token: refreshToken,
      scope: 'all',
    };
  }

  function demand(form: URLSearchParams, expected: Record<string, RegExp>): void {
    for (const [name, pattern] of Object.entries(expected)) {
      if (!pattern.test(form.get(name) ?? '')) throw new Refusal(130, `参数 ${name} 缺失或无效`);
    }
  }

  issue();
  return {
    latest,
    expireTokens: () => issuedAt.clear(),
    checkSignature(form: URLSearchParams): void {
      demand(form, { app_key: /./, timestamp: /^\d+$/, charset: /^utf-8$/, sign: /./ });
      const signed = [...form].filter(
        ([name, value]) => name !== 'sign' && (value || quirks.signsEmptyFields),
      );
      const text = signed
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .flat()
        .join('');
      if (form.get('app_key') !== appKey || form.get('sign') !== hash('md5', appSecret + text)) {
        throw new Refusal(quirks.badSignatureCode, '验证失败!无效签名');
      }
      if (Math.abs(Number(form.get('timestamp')) * 1000 - now()) > SKEW_MS) {
        throw new Refusal(quirks.staleTimestampCode, '验证失败!timestamp 已过期');
      }
    },
    checkToken(form: URLSearchParams): void {
      demand(form, { access_token: /./, version: /^2$/, biz: /^\{/ });
      if (ageOf(form.get('access_token') ?? '') >= LIFETIME_MS) throw new Refusal(100, 'Token 已超时!');
    },
    getInitToken(form: URLSearchParams) {
      demand(form, { grant_type: /^authorization_code$/, code: /^.{6}$/ });
      if (serviceProvider) throw new Refusal(21024, '应用类型不支持');
      return issue();
    },
    refreshToken(form: URLSearchParams) {
      demand(form, { grant_type: /^refresh_token$/, scope: /^all$/ });
      const { accessToken, refreshToken } = latest();
      const ageMs = ageOf(accessToken);
      if (form.get('refresh_token') !== refreshToken || ageMs >= LIFETIME_MS)
        throw new Refusal(100, 'Token 已超时!');
      if (serviceProvider || ageMs < REFRESH_FROM_MS[quirks.refreshWorks]) throw new Refusal(150, '禁止刷新');
      return issue();
    },
  };
}
