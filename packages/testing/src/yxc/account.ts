import { jsonResponse } from '../fake/json.ts';
import { mac } from '../fake/mac.ts';
import { DAY_MS } from '../fake/time.ts';
import type { YxcCredentials } from './gateway.ts';
import { failure, gatewayFailure, success } from './replies.ts';
import type { Book } from './table.ts';

const DOMAIN = 'https://tf.jdy.com';

/** An application's authorisation for one account book: its rotating secret and its tokens. */
export function createAccount(
  { quirks, now }: Book,
  { clientId, clientSecret, outerInstanceId }: YxcCredentials,
) {
  const openedAt = now();
  const tokens = new Map<string, { issuedAt: number; secret: string }>();
  let issued = 0;
  let rotations = 0;
  let enablings = 1;
  let active = true;

  const derived = (label: string) => mac(clientSecret, label).slice(0, 40);
  const appKey = () => derived(`key ${enablings}`).slice(0, 8);
  const appSecret = () => derived(`secret ${rotations + Math.floor((now() - openedAt) / DAY_MS)}`);

  function authorize(query: URLSearchParams): Response {
    const row = {
      clientId,
      outerInstanceId,
      domain: DOMAIN,
      accountId: '1',
      accountName: '演示账套',
      serviceId: '1',
    };
    const rows = [
      { ...row, appKey: 'revoked0', appSecret: derived('revoked'), status: 0 },
      { ...row, appKey: appKey(), appSecret: appSecret(), status: Number(active) },
    ];
    const data = query.get('outerInstanceId') === outerInstanceId ? rows : [];
    return quirks.authorizeEnvelope === 'code'
      ? jsonResponse({ code: 200, msg: '成功', data })
      : success(data);
  }

  function issueToken(query: URLSearchParams): Response {
    if (!active || query.get('app_key') !== appKey()) return failure(200, 1030002001, 'app_key 无效');
    if (query.get('app_signature') !== mac(appSecret(), appKey()))
      return failure(200, 1030002006, '签名校验失败');
    if (quirks.tokenEndedBy === 'new-token') tokens.clear();
    const token = `eyJhbGciOiJIUzI1NiJ9.${derived(`token ${++issued}`)}.${derived('mark')}`;
    tokens.set(token, { issuedAt: now(), secret: appSecret() });
    return success({ uid: 1, 'app-token': token });
  }

  /** The refusal of a business call whose token or router address will not do. */
  function checkToken(headers: Headers): Response | undefined {
    if (headers.get('x-gw-router-addr') !== DOMAIN)
      return new Response('404 page not found', { status: 404 });
    if (!headers.get('app-token')) return gatewayFailure(4009, 'Access token is empty');
    const token = tokens.get(headers.get('app-token') ?? '');
    const outlived = quirks.tokenEndedBy === 'new-secret' && token?.secret !== appSecret();
    if (token && !outlived && now() - token.issuedAt < DAY_MS) return undefined;
    const code = quirks.expiredTokenCode;
    return failure(code === 4010 || code === 4011 ? 519 : 401, code, 'JWT token has expired');
  }

  const controls = {
    /** Ends every token now. */
    expireTokens: () => tokens.clear(),
    /** Replaces the app secret, as happens by itself every 24 hours. */
    rotateSecret: () => void rotations++,
    /** Withdraws the authorisation, or grants it again under a new app key. */
    setAuthorized(authorized: boolean): void {
      active = authorized;
      enablings++;
      tokens.clear();
    },
    /** The secrets that a client may have been given, to look for in its errors and logs. */
    secrets: () => [clientSecret, appSecret(), mac(appSecret(), appKey()), ...tokens.keys()],
  };
  return { authorize, issueToken, checkToken, controls };
}
