import { randomInt } from 'node:crypto';
import type { HttpRequest } from '@sync/core';
import { type Params, signature } from './signature.ts';

/** An application, and the account book that has authorised it. */
export interface Application {
  clientId: string;
  clientSecret: string;
  outerInstanceId: string;
}

/** What signing in gives. `domain` is a header's value, not a host to call. */
export interface Session {
  token: string;
  domain: string;
}

export type Method = NonNullable<HttpRequest['method']>;

/** A request that takes a new nonce, timestamp and signature for each attempt. */
export function signed(app: Application, method: Method, path: string, params: Params) {
  return {
    method,
    path,
    query: params,
    sign({ token: session, now }: { token: Session | undefined; now: number }) {
      const nonce = String(randomInt(1, 2 ** 31));
      const timestamp = String(Math.floor(now));
      const proof = signature(app.clientSecret, { method, path, params, nonce, timestamp });
      return {
        secrets: [proof],
        headers: {
          'Content-Type': 'application/json',
          'X-Api-ClientID': app.clientId,
          'X-Api-Auth-Version': '2.0',
          'X-Api-TimeStamp': timestamp,
          'X-Api-Nonce': nonce,
          'X-Api-SignHeaders': 'X-Api-TimeStamp,X-Api-Nonce',
          'X-Api-Signature': proof,
          'app-token': session?.token,
          'X-GW-Router-Addr': session?.domain,
        },
      };
    },
  };
}
