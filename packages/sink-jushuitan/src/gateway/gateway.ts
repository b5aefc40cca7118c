import { type Call, type Clock, createHttpClient, formatWallTime, type TimeWindow } from '@sync/core';
import { stringify } from 'lossless-json';
import type { z } from 'zod';
import type { Settings } from '../options.ts';
import { readEnvelope } from './envelope.ts';
import { signIn, type Token } from './sign-in.ts';
import { signedForm } from './signature.ts';

/** A call to any API of the platform. */
export interface JushuitanRequest<Data = unknown> {
  /** As in `/open/shops/query`. */
  path: string;
  /** The call's arguments. A `bigint` is sent as a bare number. */
  biz?: object;
  /** Checks and types the reply's `data`. */
  schema?: z.ZodType<Data>;
  /** Whether it is safe to send again after a lost reply. By default, only if the path ends in `query`. */
  idempotent?: boolean;
}

/** What the sinks and the sources need of a client. */
export interface Gateway {
  request<Data = unknown>(request: JushuitanRequest<Data>, call?: Partial<Call>): Promise<Data>;
  /** The fields that ask for the rows modified in a window. */
  modifiedIn(window: TimeWindow): { modified_begin: string; modified_end: string };
  /** The same, for the last `spanMs`, however far off this host's clock is. */
  modifiedLately(spanMs: number): object;
  width(): number;
  redact(text: string): string;
  /** Which site and app this is. Tokens come and go, so none is part of it. */
  scope: { site: string; appKey: string };
  timeZone: string;
  clock: Clock;
}

// Jushuitan refuses a clock that is further than ten minutes from its own.
const SKEW_MS = 11 * 60_000;

const QUOTA = [
  { limit: 5, perMs: 1000 },
  { limit: 100, perMs: 60_000 },
];

export function createGateway(settings: Settings): Gateway {
  const { appKey, appSecret, accessToken, refreshToken, ...shared } = settings;
  const { timeZone, clock } = shared;
  const fixed = refreshToken ? undefined : accessToken;
  const http = createHttpClient<Token>({
    ...shared,
    name: 'Jushuitan',
    // A service provider's app serves many merchants, and only the token tells them apart.
    account: [appKey, accessToken ?? null],
    secrets: [appSecret, accessToken, refreshToken],
    quota: QUOTA,
    read: readEnvelope,
    signIn: fixed ? undefined : (context) => signIn(settings, context),
  });

  const modifiedIn = ({ since, until }: TimeWindow) => ({
    modified_begin: formatWallTime(since, timeZone),
    modified_end: formatWallTime(until, timeZone),
  });

  return {
    request({ path, biz = {}, schema, idempotent = /query$/i.test(path) }, call) {
      const fields = { version: '2', biz: stringify(biz) ?? '{}' };
      return http.request(
        {
          path,
          schema,
          idempotent,
          sign: ({ token, now }) =>
            signedForm(settings, now, { ...fields, access_token: fixed ?? token.access }),
        },
        call,
      );
    },
    modifiedIn,
    modifiedLately: (spanMs) =>
      modifiedIn({ since: new Date(clock.now() - spanMs - SKEW_MS), until: new Date(clock.now() + SKEW_MS) }),
    width: http.width,
    redact: http.redact,
    scope: { site: http.site(), appKey },
    timeZone,
    clock,
  };
}
