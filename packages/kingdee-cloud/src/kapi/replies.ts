import type { JsonReply, Refusal, Verdict } from '@sync/core';

/** What to do about each `errorCode`. */
const ERRORS: [codes: number[], refusal: Refusal][] = [
  // From the application
  [[401], { action: 'expired', message: 'A new token did not help. Check that the app is enabled.' }],
  [[400, 603], { message: 'Check the parameters against the definition of the API, or lower "pageSize".' }],
  [
    [403, 612],
    {
      code: 'PERMISSION_DENIED',
      message: "Grant the app this API, and check its IP allow-list and its user's rights.",
    },
  ],
  [[404], { message: 'Check "path", which starts with /kapi/, and any path prefix in "baseUrl".' }],
  [[405], { message: 'Set "method" to the one in the definition of the API.' }],
  [[415], { message: 'Send the body as JSON.' }],
  [[429], { action: 'throttled', message: 'Try again later, or lower "rateLimit".' }],
  [
    [604],
    {
      action: 'retry',
      waitMs: 31_000,
      message: 'The API refuses a repeated request. Try again in a minute.',
    },
  ],
  [[500, 999], { action: 'retry', message: 'Try again later.' }],
  // From the gateway
  [
    [2501, 2506, 2508, 2512, 2529, 2551],
    {
      code: 'AUTH_FAILED',
      message: 'Set "identity" to the current x-acgw-identity of the app: a reset voids the old one.',
    },
  ],
  [
    [2504, 2505, 2519, 2530],
    { code: 'PERMISSION_DENIED', message: 'Check "path", enable the API and grant it to the app.' },
  ],
  [
    [2510, 2511, 2520],
    { code: 'AUTH_FAILED', message: 'Enable the app, and check the dates between which it is valid.' },
  ],
  [[2526, 2528], { action: 'throttled', message: 'Try again later, or lower "rateLimit".' }],
  [[2055], { code: 'QUOTA_EXHAUSTED', message: 'The paid calls are used up. Buy more, then run again.' }],
  [[2500], { action: 'retry', message: 'The gateway is failing. Try again later.' }],
];

const BUSINESS_ERROR = /^(601|602|611|70[12]|app\.\d+)$/;

/** Reads the envelope. Errors come under any HTTP status, 200 included, so `errorCode` decides first. */
export function read({ status, body }: JsonReply): Verdict {
  const envelope = Object(body);
  const code = String(envelope.errorCode ?? '');
  const succeeded = status >= 200 && status < 300;
  if ((code === '0' || code === '') && String(envelope.status) !== 'false') {
    // An API can be set to answer with its data alone.
    return succeeded ? { data: code === '0' || envelope.status === true ? envelope.data : body } : undefined;
  }
  const known = ERRORS.find(([codes]) => codes.includes(Number(code)))?.[1];
  if (!known && !succeeded && !BUSINESS_ERROR.test(code)) return undefined;
  const refusal = known ?? { message: 'Ask the administrator of the ERP to look at the log of this API.' };
  const said = envelope.message ?? envelope.messagecn ?? envelope.errorMsg ?? '';
  return { ...refusal, vendorCode: code || undefined, said };
}
