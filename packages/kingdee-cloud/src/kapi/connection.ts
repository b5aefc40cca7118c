import { type Call, createHttpClient, type HttpRequest } from '@sync/core';
import type { Settings } from './options.ts';
import { read } from './replies.ts';
import { createSignIn, LOCKOUT } from './sign-in.ts';

/** Galaxy Flagship's limits, which are within Cosmic's. */
const QUOTA = [
  { limit: 20, perMs: 1000 },
  { limit: 500, perMs: 60_000 },
  { limit: 10_000, perMs: 3_600_000 },
  { limit: 200_000, perMs: 86_400_000 },
];
const SIGN_IN_QUOTA = [
  { limit: 30, perMs: 60_000 },
  { limit: 100, perMs: 3_600_000 },
];

/** One app's line to a data centre. */
export function connect(settings: Settings) {
  const { accountId, username, clientId, clientSecret, identity, language, tenantId, ...rest } = settings;
  const { auth, timestampFormat, userType, ...options } = rest;
  const http = createHttpClient<string>({
    ...options,
    name: 'Kingdee kapi',
    account: { accountId, tenantId, clientId, username, language },
    secrets: [clientSecret, identity],
    quota: QUOTA,
    namedQuotas: { signIn: SIGN_IN_QUOTA },
    signIn: createSignIn(settings),
    lockout: LOCKOUT,
    read,
  });

  return {
    /** Whatever decides what a query gives: permissions follow the user, and names the language. */
    tenant: { site: http.site(), accountId, tenantId, username, language },
    timeZone: options.timeZone,
    width: http.width,
    send<Data>(request: Omit<HttpRequest<Data, string>, 'sign'>, call?: Partial<Call>): Promise<Data> {
      const headers = { 'content-type': 'application/json', 'x-acgw-identity': identity };
      return http.request(
        { ...request, sign: ({ token }) => ({ headers: { ...headers, accesstoken: token } }) },
        call,
      );
    },
  };
}

export type Connection = ReturnType<typeof connect>;
