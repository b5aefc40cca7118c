import { createHash, createHmac } from 'node:crypto';

/** Who is calling, and through which registered app. */
export interface AppIdentity {
  accountId: string;
  username: string;
  appId: string;
  appSecret: string;
  lcid: number;
}

/** The only shape of app id from which the vendor's SDKs agree on a gateway key. */
export const GATEWAY_APP_ID = /^[A-Za-z0-9]+_[A-Za-z0-9+/]{32}$/;

// A constant of the protocol, the same for every tenant.
const GATEWAY_MASK = '0054f397c6234378b09ca7d3e5debce7';

const base64 = (text: string) => Buffer.from(text).toString('base64');
const mac = (key: string, message: string) => base64(createHmac('sha256', key).update(message).digest('hex'));

/** The arguments of `LoginBySign`, in order. */
export function loginBySign(identity: AppIdentity, timestamp: string, algorithm: 'sha256' | 'sha1') {
  const { accountId, username, appId, appSecret, lcid } = identity;
  // The default sort compares UTF-16 code units, as the server does.
  const text = [accountId, username, appId, appSecret, timestamp].sort().join('');
  return [accountId, username, appId, timestamp, createHash(algorithm).update(text).digest('hex'), lcid];
}

/** The headers that stand in for a login on one request to `path`. */
export function signedHeaders(
  { accountId, username, appId, appSecret, lcid, orgNumber }: AppIdentity & { orgNumber: string },
  { path, timestamp, nonce }: { path: string; timestamp: string; nonce: string },
): Record<string, string> {
  const [clientId = '', maskedKey = ''] = appId.split('_');
  const gatewayKey = Buffer.from(maskedKey, 'base64').map((byte, i) => byte ^ GATEWAY_MASK.charCodeAt(i));
  const appData = [accountId, username, lcid, orgNumber].join(',');
  return {
    'X-Api-ClientID': clientId,
    'X-Api-Auth-Version': '2.0',
    'x-api-timestamp': timestamp,
    'x-api-nonce': nonce,
    'x-api-signheaders': 'x-api-timestamp,x-api-nonce',
    'X-Api-Signature': mac(
      Buffer.from(gatewayKey).toString('base64'),
      `POST\n${encodeURIComponent(path)}\n\nx-api-nonce:${nonce}\nx-api-timestamp:${timestamp}\n`,
    ),
    'X-Kd-Appkey': appId,
    'X-Kd-Appdata': base64(appData),
    'X-Kd-Signature': mac(appSecret, appId + appData),
  };
}
