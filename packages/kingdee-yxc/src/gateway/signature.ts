import { createHmac } from 'node:crypto';
import { percentEncode } from '@sync/core';

/** The query of a call. A parameter that is `undefined` is left out. */
export type Params = Readonly<Record<string, string | number | boolean | undefined>>;

interface SignedParts {
  method: string;
  path: string;
  params: Params;
  nonce: string;
  timestamp: string;
}

/** The vendor's MAC: Base64 of the hex text of an HMAC, not of its bytes. */
export const mac = (key: string, message: string): string =>
  btoa(createHmac('sha256', key).update(message).digest('hex'));

/** The value of `X-Api-Signature`. Values are encoded once in the URL and twice here. */
export function signature(
  clientSecret: string,
  { method, path, params, nonce, timestamp }: SignedParts,
): string {
  const query = Object.keys(params)
    .filter((name) => params[name] !== undefined)
    .sort()
    .map((name) => `${name}=${percentEncode(percentEncode(String(params[name])))}`)
    .join('&');
  const text = `${method}\n${percentEncode(path)}\n${query}\nx-api-nonce:${nonce}\nx-api-timestamp:${timestamp}\n`;
  return mac(clientSecret, text);
}
