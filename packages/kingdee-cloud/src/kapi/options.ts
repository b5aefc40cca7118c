import { type ClientOptions, clientOptionsShape, parseOptions } from '@sync/core';
import { z } from 'zod';

/** Options of {@link createKingdeeKapi}. */
export interface KingdeeKapiOptions extends ClientOptions {
  /** The site, with its path prefix if it has one, as in `https://erp.example.com/ierp`. */
  baseUrl: string;
  /** The data centre id. */
  accountId: string;
  /** The app's proxy user. Queries see what this user may see. */
  username: string;
  /** The third-party app's code. */
  clientId: string;
  clientSecret: string;
  /** The app's `x-acgw-identity`, which the Galaxy Flagship gateway demands. */
  identity?: string;
  /** `legacy` is for sites before V6.0.1, and apps without enhanced authentication. It never falls back. */
  auth?: 'token' | 'legacy';
  /** How sign-in states the time: wall time in `timeZone` (the default), or in a form that has no zone to get wrong. */
  timestampFormat?: 'wall' | 'iso' | 'epoch';
  /** The language of names and messages, as in `zh_CN`. */
  language?: string;
  /** For `legacy`: what `username` is. Default `UserName`. */
  userType?: 'UserName' | 'Mobile' | 'Email';
  /** For `legacy`: the tenant, on a site that has several. */
  tenantId?: string;
}

const text = z.string().min(1);

const schema = z.strictObject({
  ...clientOptionsShape,
  concurrency: clientOptionsShape.concurrency.unwrap().default(8),
  // The gateway itself gives up after two minutes.
  timeoutMs: clientOptionsShape.timeoutMs.unwrap().default(125_000),
  accountId: text,
  username: text,
  clientId: text,
  clientSecret: text,
  identity: text.regex(/^[!-~]*$/, 'expected printable ASCII with no spaces or line breaks').optional(),
  auth: z.enum(['token', 'legacy']).default('token'),
  timestampFormat: z.enum(['wall', 'iso', 'epoch']).default('wall'),
  language: text.optional(),
  userType: z.enum(['UserName', 'Mobile', 'Email']).default('UserName'),
  tenantId: text.optional(),
});

export const resolveOptions = (options: KingdeeKapiOptions) =>
  parseOptions('createKingdeeKapi', schema, options);

export type Settings = ReturnType<typeof resolveOptions>;
