import { setMaxListeners } from 'node:events';
import { abortable } from '../base/abort.ts';
import type { Call } from '../base/call.ts';
import { SyncError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import { describeIssues, parseOptions } from '../base/options.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import { Failure, hadNoEffect, isFailure, safeError } from './failure.ts';
import { guardSignIn } from './lockout.ts';
import { type HttpClientOptions, httpClientSchema } from './options.ts';
import { createQuotas } from './quota.ts';
import { createRedactor, redactJson } from './redact.ts';
import { type HttpRequest, toOutgoing } from './request.ts';
import { createRetry } from './retry.ts';
import { createSession, type Grant } from './session.ts';
import { sealedEntry } from './token-cache.ts';
import { exchange } from './transport.ts';
import { dataIn } from './verdict.ts';
import { createWidth } from './width.ts';

/** One account's connection to an API: one quota, one token. */
export interface HttpClient<Token = undefined> {
  /** Resolves to the reply's data. Rejects with a `SyncError`, or with the signal's reason. */
  request<Data = unknown>(request: HttpRequest<Data, Token>, call?: Partial<Call>): Promise<Data>;
  /** `baseUrl` in one spelling, with no query, for a source's `scope`. */
  site(): string;
  /** How many requests it lets be in flight just now. */
  width(): number;
  /** Removes its secrets from a server's words that came as data, such as the reason for one refused item. */
  redact(text: string): string;
}

/** What a call's attempts have left behind, for its error. */
interface Attempts {
  /** The secrets that they carried. */
  secrets: string[];
  /** Of the reply to the latest. */
  status?: number;
  mayHaveEffect: boolean;
}

/**
 * An HTTP client with a quota, retries, a shared token, exact JSON, and errors that hold no secret.
 *
 * @example
 * ```ts
 * import { createHttpClient } from '@sync/core';
 *
 * const wms = createHttpClient({ name: 'WMS', baseUrl: 'https://wms.example.com' });
 * console.log(await wms.request({ path: '/orders', query: { page: 1 } }));
 * ```
 */
export function createHttpClient<Token = undefined>(options: HttpClientOptions<Token>): HttpClient<Token> {
  const settings = parseOptions('createHttpClient', httpClientSchema, options);
  const { name, clock, secrets, tokenCache, lockout } = settings;
  const { signIn } = options;
  const base = new URL(settings.baseUrl);
  const accountKey = fingerprint([name, base.href.replace(/\/$/, ''), settings.account]);
  const { hide, redactor } = createRedactor(secrets);
  const quotas = createQuotas(settings, accountKey);
  const width = createWidth(settings.concurrency);
  const retries = createRetry(settings, quotas.pause);
  const cached = <T>(what: string) =>
    tokenCache && sealedEntry<T>(tokenCache, `${accountKey}:${what}`, secrets);
  const guarded = lockout ? guardSignIn(lockout, clock, cached('refused')) : <T>(work: () => T) => work();
  const enterSession =
    signIn &&
    createSession<Token>({
      clock,
      hide: (token) => hide(token as Json),
      cache: cached('token'),
      signIn: (previous, call) =>
        guarded(() =>
          signIn({ previous, hide, signal: call.signal, request: (request) => perform(request, call, true) }),
        ),
    });

  /** Signs, sends and reads one attempt. */
  async function send<T>(request: HttpRequest<unknown, T>, token: T, call: Call, trail: Attempts) {
    const sentAt = clock.now();
    const signed = request.sign?.({ token, now: sentAt }) ?? {};
    trail.secrets.push(...(signed.secrets ?? []));
    const outgoing = toOutgoing(base, request, signed);
    const watched = width.watch(request.path);
    try {
      const reply = await exchange(outgoing, settings, call.signal).finally(() =>
        call.onRequest({ durationMs: clock.now() - sentAt }),
      );
      trail.status = reply.status;
      const now = clock.now();
      const { read = settings.read, readText = settings.readText } = request;
      const data = dataIn(reply, { read, readText }, now);
      watched.answered(now - sentAt);
      trail.mayHaveEffect = true;
      return data;
    } catch (error) {
      trail.mayHaveEffect ||= !hadNoEffect(error);
      if (error instanceof Failure && error.code === 'TIMEOUT') watched.overloaded();
      else if (isFailure(error, 'throttled') && watched.overloaded()) retries.throttledAgain();
      throw error;
    }
  }

  /** A sign-in's requests take no slot: they run in that of the call that waits for them. */
  async function perform<Data, T>(
    request: HttpRequest<Data, T>,
    call: Call,
    signingIn = false,
  ): Promise<Data> {
    const { signal } = call;
    const trail: Attempts = { secrets: [...(request.secrets ?? [])], mayHaveEffect: false };
    const session = signingIn ? undefined : enterSession?.(call);

    async function attempt(): Promise<unknown> {
      signal.throwIfAborted();
      trail.status = undefined;
      let grant: Grant<Token> | undefined = await session?.grant();
      try {
        return await quotas.spend(request.quota, signal, () => {
          grant &&= session?.newest(grant);
          return send(request, grant?.token as T, call, trail);
        });
      } catch (error) {
        if (isFailure(error, 'expired') && grant && session?.refused(grant)) return attempt();
        throw error;
      }
    }

    try {
      const queued = signingIn ? attempt : () => abortable(width.inSlot(attempt), signal);
      const data = await retries.run(queued, request.idempotent ?? true, signal);
      const checked = await request.schema?.safeParseAsync(data);
      if (!checked?.error) return (checked ? checked.data : data) as Data;
      throw new SyncError(
        'BAD_RESPONSE',
        `The reply has an unexpected shape: ${describeIssues(checked.error)}.`,
      );
    } catch (error) {
      signal.throwIfAborted();
      const redact = redactor(trail.secrets);
      // A sign-in's reply may hold a token that we have not learnt to hide.
      const reply = error instanceof Failure && !signingIn ? error.refusal.reply : undefined;
      throw safeError(error, name, request.path, redact, {
        notCarriedOut: !trail.mayHaveEffect,
        ...(trail.status !== undefined && { status: trail.status }),
        ...(reply !== undefined && { reply: redactJson(reply, redact) }),
      });
    }
  }

  return {
    site: () => base.origin + base.pathname.replace(/\/$/, ''),
    width: width.current,
    redact: (text) => redactor()(text),
    request(request, call = {}) {
      const { signal = new AbortController().signal } = call;
      // Each waiting call listens, and past ten Node would print a warning.
      setMaxListeners(0, signal);
      return perform(request, { signal, onRequest: (sent) => call.onRequest?.(sent) });
    },
  };
}
