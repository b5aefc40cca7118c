import { type JsonReply, type Refusal, SyncError, type Verdict } from '@sync/core';
import { z } from 'zod';
import { flag } from './values.ts';

const envelope = z.object({
  code: z.union([z.number(), z.string().regex(/^-?\d+$/)]).transform(String),
  msg: z.string().catch(''),
});

const BAD_SIGNATURE: Refusal = {
  code: 'AUTH_FAILED',
  message: 'The signature was refused. Check "appKey" and "appSecret".',
};
const WRONG_CLOCK: Refusal = {
  code: 'CLOCK_SKEW',
  message: "This host's clock is over 10 minutes from Jushuitan's. Set it right.",
};

const REFUSALS: Record<string, Refusal> = {
  10: BAD_SIGNATURE,
  100: {
    action: 'expired',
    message: 'The token is expired or invalid. Authorise the app again for a new "accessToken".',
  },
  110: {
    code: 'PERMISSION_DENIED',
    message: "This host's IP address is not on the app's allow-list. Add it.",
  },
  120: BAD_SIGNATURE,
  150: { action: 'retry', message: 'Jushuitan had an internal error. Try again later.' },
  180: WRONG_CLOCK,
  190: {
    code: 'PERMISSION_DENIED',
    message: "The app may not call this API. Add it to the app's permissions.",
  },
  199: {
    action: 'throttled',
    waitMs: 1000,
    message: 'Too many calls a second. Lower "rateLimit" if others share the app.',
  },
  200: {
    action: 'throttled',
    waitMs: 15_000,
    message: 'Too many calls a minute. Lower "rateLimit" if others share the app.',
  },
  21024: {
    code: 'AUTH_FAILED',
    message: 'A service provider\'s app cannot fetch its own token. Pass the merchant\'s "accessToken".',
  },
};

const DATA_ERRORS = ['130', '140', '160', '170'];

/** A reply's `data`. Some replies have their `datas` and paging at the top, with no `data` around them. */
export const dataOf = (body: unknown): unknown =>
  Object(body).data ?? (Object(body).datas ? body : Object(body).data);

/** The words of a refusal. For code 160, `msg` says only that saving failed, and the reasons are in `datas`. */
function wordsOf(msg: string, data: unknown): string {
  const listed: unknown[] = [Object(data).datas ?? data ?? []].flat();
  const reasons = listed.map((entry) => {
    const { is_success, issuccess, sku_id, msg, message } = Object(entry);
    if (flag.parse(is_success ?? issuccess)) return '';
    return typeof entry === 'string' ? entry : [sku_id, msg ?? message].filter(Boolean).join(' ');
  });
  return [...new Set([msg, ...reasons])].filter(Boolean).join('; ');
}

/** Only code 0 is success. Errors come inside HTTP 200. */
export function readEnvelope({ body }: JsonReply): Verdict {
  const reply = envelope.safeParse(body).data;
  if (!reply) return undefined;
  const { code, msg } = reply;
  const data = dataOf(body);
  if (code === '0') return { data };
  // 140 also stands for a stale timestamp.
  const known = code === '140' && /timestamp/i.test(msg) ? WRONG_CLOCK : REFUSALS[code];
  const refusal = known ?? { code: 'REQUEST_REFUSED', message: 'The call was refused.' };
  return { ...refusal, vendorCode: code, said: wordsOf(msg, data) };
}

/** Whether a call was refused for the data in it, so that other data may pass. */
export const isDataError = (error: unknown): error is SyncError =>
  error instanceof SyncError &&
  error.code === 'REQUEST_REFUSED' &&
  DATA_ERRORS.includes(error.vendorCode ?? '');
