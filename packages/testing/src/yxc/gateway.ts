import type { FakeRequest, FakeServer } from '../fake/server.ts';
import { MINUTE_MS } from '../fake/time.ts';
import { failure, gatewayFailure } from './replies.ts';
import { expectedSignature } from './signature.ts';
import type { Book } from './table.ts';

const TIMESTAMP_LIFE_MS = 5 * MINUTE_MS;

/** What an application holds. */
export interface YxcCredentials {
  clientId: string;
  clientSecret: string;
  outerInstanceId: string;
}

/** The checks that every call passes first. Gives the refusal, if there is one. */
export function createGate({ quirks, now }: Book, { clientId, clientSecret }: YxcCredentials) {
  const nonces = new Set<string>();
  return (request: FakeRequest): Response | undefined => {
    const header = (name: string) => request.headers.get(`x-api-${name}`) ?? '';
    if (header('auth-version') !== '2.0') return gatewayFailure(4001, 'Auth type not supported');
    if (!header('clientid')) return gatewayFailure(4002, 'Client id is empty');
    if (header('clientid') !== clientId) return gatewayFailure(4003, 'Client id is invalid');
    const age = /^\d+$/.test(header('timestamp')) ? now() - Number(header('timestamp')) : Infinity;
    if (age > TIMESTAMP_LIFE_MS || -age > quirks.futureToleranceMs) {
      return gatewayFailure(4006, `Timestamp ${header('timestamp')} is invalid`);
    }
    const signed = header('signheaders').toLowerCase().split(',').sort().join();
    if (signed !== 'x-api-nonce,x-api-timestamp' || !/^[1-9]\d*$/.test(header('nonce'))) {
      return gatewayFailure(4007, 'Sign headers are invalid');
    }
    const replayed = quirks.refusesUsedNonce && nonces.size === nonces.add(header('nonce')).size;
    if (replayed || header('signature') !== expectedSignature(request, clientSecret, quirks.querySigning)) {
      return gatewayFailure(4008, 'Signature is invalid');
    }
    return undefined;
  };
}

/** A limit on calls a minute. The function that it gives admits a call, or gives the refusal. */
export function createQuota({ quirks, now }: Book, server: FakeServer, limit: number) {
  const sliding = server.quota({ limit, perMs: MINUTE_MS });
  let fixed = { minute: 0, admit: sliding };

  function admit(): boolean {
    if (limit === Infinity) return true;
    if (quirks.quotaWindow === 'sliding') return sliding();
    const minute = Math.floor(now() / MINUTE_MS);
    if (minute !== fixed.minute) fixed = { minute, admit: server.quota({ limit, perMs: MINUTE_MS }) };
    return fixed.admit();
  }

  return (): Response | undefined => {
    if (admit()) return undefined;
    const refusal = {
      json: () => failure(429, 429, 'Too many requests'),
      text: () => new Response('Too Many Requests', { status: 429 }),
      overload: () => gatewayFailure(5007, 'Server overload'),
    }[quirks.throttleReply]();
    if (quirks.retryAfter) refusal.headers.set('retry-after', '60');
    return refusal;
  };
}
