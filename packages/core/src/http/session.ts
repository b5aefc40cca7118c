import { randomUUID } from 'node:crypto';
import { type AbortScope, abortable, abortScope } from '../base/abort.ts';
import type { Call } from '../base/call.ts';
import { type Clock, DAY_MS, HOUR_MS } from '../base/clock.ts';
import type { SealedEntry } from './token-cache.ts';

/** What a sign-in gives. */
export interface SignedIn<Token> {
  /** Anything that JSON holds. Every text in it is treated as a secret. */
  token: Token;
  /** The token is renewed a little before this. Without it, the token is used until it is refused. */
  expiresInMs?: number;
}

/** One sign-in's token. It has an id because a vendor may hand out the same token again. */
export interface Grant<Token> {
  id: string;
  token: Token;
  renewAt?: number;
}

interface SessionParts<Token> {
  signIn(previous: Token | undefined, call: Call): Promise<SignedIn<Token>>;
  hide(token: Token): void;
  cache: SealedEntry<Grant<Token>> | undefined;
  clock: Clock;
}

interface Renewal<Token> {
  grant: Promise<Grant<Token>>;
  scope: AbortScope;
  waiting: number;
}

/** Holds a client's token, and renews it once for all the calls that need it. */
export function createSession<Token>({ signIn, hide, cache, clock }: SessionParts<Token>) {
  let held: Grant<Token> | undefined;
  let refusedId: string | undefined;
  let ownId: string | undefined;
  let renewal: Renewal<Token> | undefined;
  let lastFailure: { error: unknown } | undefined;

  const usable = (grant: Grant<Token> | undefined) =>
    grant && grant.id !== refusedId && clock.now() < (grant.renewAt ?? Infinity) ? grant : undefined;

  async function cachedOrNew(call: Call): Promise<Grant<Token>> {
    const cached = await cache?.read();
    if (cached) hide(cached.token);
    if (cached && usable(cached)) return cached;
    const { token, expiresInMs } = await signIn((cached ?? held)?.token, call);
    hide(token);
    const renewAt = expiresInMs ? clock.now() + expiresInMs - Math.min(expiresInMs / 10, HOUR_MS) : undefined;
    const grant = { id: randomUUID(), token, renewAt };
    ownId = grant.id;
    await cache?.write(grant, Math.ceil(expiresInMs || DAY_MS));
    return grant;
  }

  async function renew(call: Call): Promise<Grant<Token>> {
    try {
      held = await (cache ? cache.locked(() => cachedOrNew(call), call.signal) : cachedOrNew(call));
      lastFailure = undefined;
      return held;
    } catch (error) {
      if (!call.signal.aborted) lastFailure = { error };
      throw error;
    } finally {
      if (renewal?.scope.signal === call.signal) renewal = undefined;
    }
  }

  /** The renewal belongs to no one caller: it stops only when the last of them has given up. */
  async function awaitRenewal({ signal, onRequest }: Call): Promise<Grant<Token>> {
    if (!renewal) {
      const scope = abortScope();
      renewal = { scope, waiting: 0, grant: renew({ signal: scope.signal, onRequest }) };
    }
    const joined = renewal;
    joined.waiting++;
    try {
      return await abortable(joined.grant, signal);
    } finally {
      if (--joined.waiting === 0) {
        joined.scope.end();
        if (renewal === joined) renewal = undefined;
      }
    }
  }

  /** One call's use of the session. */
  return function enter(call: Call) {
    const earlierFailure = lastFailure;
    let refusals = 0;
    return {
      grant(): Grant<Token> | Promise<Grant<Token>> {
        const grant = usable(held);
        if (grant) return grant;
        // Calls that were queued when a sign-in failed share its failure: repeating a wrong secret locks accounts.
        if (lastFailure && lastFailure !== earlierFailure) throw lastFailure.error;
        return awaitRenewal(call);
      },
      /** The token may have been replaced while the call waited for its quota. */
      newest: (grant: Grant<Token>): Grant<Token> => usable(held) ?? grant,
      /** Notes that the server refused a token, and says whether this call may try another. */
      refused({ id }: Grant<Token>): boolean {
        // A call gets one new token. One from the cache may be as stale as the first, so after that it may still sign
        // in.
        const again = ++refusals === 1 || (refusals === 2 && cache !== undefined && id !== ownId);
        // When a new token is refused too, the fault is not the token's, and other calls keep it.
        if (again && id === held?.id) refusedId = id;
        return again;
      },
    };
  };
}
