import { type ClientOptions, clientOptionsShape, parseOptions } from '@sync/core';
import { z } from 'zod';
import { GATEWAY_APP_ID } from './signatures.ts';

/** Options of {@link createKingdeeCloud}. */
export interface KingdeeCloudOptions extends ClientOptions {
  /** The site, as in `https://erp.example.com/K3Cloud`. */
  baseUrl: string;
  /** The data centre id. */
  accountId: string;
  username: string;
  appId?: string;
  appSecret?: string;
  password?: string;
  /** How to sign in. Default `sign` (LoginBySign) if an app is given, else `password`. It never falls back. */
  auth?: 'sign' | 'appSecret' | 'password' | 'signedHeaders';
  /** The hash of `sign`. Builds before 8.0.0.202205 need `sha1`. */
  signAlgorithm?: 'sha256' | 'sha1';
  /** The language of names and messages: 2052 Chinese (the default), 1033 English, 3076 Traditional Chinese. */
  lcid?: number;
  /** The organisation that `signedHeaders` names. Default `'0'`: none. */
  orgNumber?: string;
}

const text = z.string().min(1);

const schema = z
  .strictObject({
    ...clientOptionsShape,
    // The vendor publishes no limits, so stay modest. Its own SDKs wait two minutes.
    concurrency: clientOptionsShape.concurrency.unwrap().default(6),
    timeoutMs: clientOptionsShape.timeoutMs.unwrap().default(120_000),
    accountId: text,
    username: text,
    appId: text.default(''),
    appSecret: text.default(''),
    password: text.default(''),
    auth: z.enum(['sign', 'appSecret', 'password', 'signedHeaders']).optional(),
    signAlgorithm: z.enum(['sha256', 'sha1']).default('sha256'),
    lcid: z.int().positive().default(2052),
    orgNumber: z.string().default('0'),
  })
  .superRefine((options, context) => {
    const auth = authOf(options);
    const refuse = (option: string, message: string) =>
      context.addIssue({ code: 'custom', path: [option], message });
    for (const option of auth === 'password' ? (['password'] as const) : (['appId', 'appSecret'] as const)) {
      if (!options[option]) refuse(option, `required to sign in with auth "${auth}"`);
    }
    if (auth === 'signedHeaders' && options.appId && !GATEWAY_APP_ID.test(options.appId)) {
      refuse('appId', 'signed headers need a client id, "_" and 32 Base64 characters');
    }
  });

const authOf = ({ auth, password, appId, appSecret }: Partial<KingdeeCloudOptions>) =>
  auth ?? (password && !appId && !appSecret ? 'password' : 'sign');

/** The checked options: those of the HTTP client, and who signs in. */
export function resolveOptions(options: KingdeeCloudOptions) {
  const parsed = parseOptions('createKingdeeCloud', schema, options);
  const { accountId, username, appId, appSecret, password, auth, signAlgorithm, lcid, orgNumber, ...http } =
    parsed;
  const user = { accountId, username, lcid, orgNumber };
  return { http, credentials: { ...user, appId, appSecret, password, signAlgorithm, auth: authOf(parsed) } };
}

export type Settings = ReturnType<typeof resolveOptions>;
export type Credentials = Settings['credentials'];
