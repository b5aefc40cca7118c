import type { Refusal } from '../fake/refusal.ts';
import type { KapiQuirks } from './quirks.ts';

const GATEWAY_CODE = /^2\d{3}$/;
const HTTP_CODE = /^(40[0-5]|415|429|500)$/;

/** An error as the application, or its gateway, reports it. */
export function refusalResponse(
  { code, message }: Refusal,
  { errorStatus, retryAfter }: KapiQuirks,
): Response {
  const errorCode = String(code);
  const headers = retryAfter && /^(429|2526|2528)$/.test(errorCode) ? { 'retry-after': '1' } : undefined;
  if (GATEWAY_CODE.test(errorCode)) {
    return Response.json({ errorCode, messagecn: `${message}[网关]` }, { status: 519, headers });
  }
  const status = errorStatus === 'ok' ? 200 : HTTP_CODE.test(errorCode) ? Number(errorCode) : 500;
  return Response.json({ data: null, errorCode, message, status: false }, { status, headers });
}
