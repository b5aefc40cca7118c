import { hash } from 'node:crypto';
import type { RequestParts } from '@sync/core';

/** MD5 of the secret, then each name and its raw value, in ASCII order of names. */
export function signatureOf(appSecret: string, fields: Record<string, string>): string {
  const pairs = Object.keys(fields)
    .sort()
    .map((name) => name + fields[name]);
  return hash('md5', appSecret + pairs.join(''));
}

/** The form of any call: its own fields, those that all calls have, and the signature. */
export function signedForm(
  { appKey, appSecret }: { appKey: string; appSecret: string },
  now: number,
  own: Record<string, string>,
): RequestParts {
  const fields = { app_key: appKey, timestamp: String(Math.floor(now / 1000)), charset: 'utf-8', ...own };
  const sign = signatureOf(appSecret, fields);
  return { form: { ...fields, sign }, secrets: [sign] };
}
