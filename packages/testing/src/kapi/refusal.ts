import type { KapiQuirks } from './quirks.ts';

const GATEWAY_CODE = /^2\d{3}$/;
const HTTP_CODE = /^(40[0-5]|415|429|500)$/;

/** An error of the application or of its gateway. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string | number, message: string) {
    super(message);
    this.code = String(code);
  }

  response({ errorStatus, retryAfter }: KapiQuirks): Response {
    const { code: errorCode, message } = this;
    const headers = retryAfter && /^(429|2526|2528)$/.test(errorCode) ? { 'retry-after': '1' } : undefined;
    if (GATEWAY_CODE.test(errorCode)) {
      return Response.json({ errorCode, messagecn: `${message}[网关]` }, { status: 519, headers });
    }
    const status = errorStatus === 'ok' ? 200 : HTTP_CODE.test(errorCode) ? Number(errorCode) : 500;
    return Response.json({ data: null, errorCode, message, status: false }, { status, headers });
  }
}
