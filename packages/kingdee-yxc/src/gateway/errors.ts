import { type JsonReply, type Refusal, SyncError, type Verdict } from '@sync/core';
import { z } from 'zod';

const BAD_CREDENTIALS: Refusal = {
  code: 'AUTH_FAILED',
  message: 'The application was refused. Check "clientId" and "clientSecret" against the open platform.',
};
const NO_PERMISSION: Refusal = {
  code: 'PERMISSION_DENIED',
  message:
    'The application may not make this call. Grant it this API on the open platform, and check its rights in the account book.',
};
const EXPIRED: Refusal = {
  action: 'expired',
  message: 'A new token was refused too. Check that the account book still authorises the application.',
};
const THROTTLED: Refusal = {
  action: 'throttled',
  message: 'Too many calls. If other programs use this account book, lower "rateLimit".',
};
const FAILING: Refusal = { action: 'retry', message: 'The service is failing. Try again later.' };
const REFUSED: Refusal = { message: 'The call was refused. Check its parameters.' };

/** Step two of signing in was signed with an app secret that has just been replaced. */
export const STALE_APP_SECRET = '1030002006';
const SYSTEM_ERROR = '2000002000';

const ERRORS: [codes: string[], Refusal][] = [
  [['4001', '4002', '4003', '4004', '4005', '4007', '4008'], BAD_CREDENTIALS],
  [
    ['4006'],
    {
      code: 'CLOCK_SKEW',
      message: "This host's clock is wrong. Set it to within five minutes of the true time.",
    },
  ],
  [['4009', '4010', '4011', '401', '1000202001'], EXPIRED],
  [['4012'], NO_PERMISSION],
  [['5001'], { message: 'There is no such API. Check the path and "baseUrl".' }],
  [['5002'], { message: 'This API takes another HTTP method. Check "method".' }],
  [['5000', '5003', '5004', '5005', '5006', SYSTEM_ERROR], FAILING],
  [['5007', '429'], THROTTLED],
];

const NAMES_A_RIGHT = /权限|无权|permission|forbidden/i;
const NAMES_AN_ABSENCE = /不存在|已被?删除|not exist|not found/i;
// "Does not exist" may be about the account book, the user or the API, and then says nothing about the record.
const NAMES_THE_ACCOUNT = /账套|帐套|租户|用户|应用|接口|服务|tenant|user|\bapi\b|service|route/i;

/** For a record that the account book says it does not have. */
const NO_SUCH_RECORD: Refusal & { absent: true } = { message: 'There is no such record.', absent: true };

function refusalFor(code: string, said: string, status: number): Refusal {
  if (status === 429) return THROTTLED;
  const known = ERRORS.find(([codes]) => codes.includes(code))?.[1];
  if (known && code !== SYSTEM_ERROR) return known;
  if (status === 401) return EXPIRED;
  if (status === 403 || NAMES_A_RIGHT.test(said)) return NO_PERMISSION;
  if (status > 500 && status !== 519) return FAILING;
  if (NAMES_AN_ABSENCE.test(said) && !NAMES_THE_ACCOUNT.test(said)) return NO_SUCH_RECORD;
  return known ?? (status === 500 ? FAILING : REFUSED);
}

const code = z.union([z.number(), z.string()]).transform(String).optional();
const words = z.string().optional().catch(undefined);
const envelope = z.object({
  errcode: code,
  code,
  description: words,
  description_cn: words,
  msg: words,
  data: z.unknown().optional(),
});

/** Reads the envelope. Errors come under any HTTP status, and the gateway's 519 is seldom worth a retry. */
export function readEnvelope({ body, status }: JsonReply): Verdict {
  const reply = envelope.safeParse(body).data;
  const vendorCode = reply?.errcode ?? reply?.code;
  if (!reply || vendorCode === undefined) return undefined;
  if (vendorCode === (reply.errcode === undefined ? '200' : '0')) {
    return status < 300 ? { data: reply.data } : undefined;
  }
  const said = [reply.description, reply.description_cn, reply.msg].filter(Boolean).join(' ');
  return { ...refusalFor(vendorCode, said, status), vendorCode, said };
}

const GATEWAY_CODE = /^[45]0\d\d$/;

const fromBook =
  (code: Refusal['code']) =>
  (error: unknown): error is SyncError =>
    error instanceof SyncError &&
    error.code === code &&
    error.vendorCode !== undefined &&
    !GATEWAY_CODE.test(error.vendorCode);

/** Whether the account book itself turned the call down, and not the gateway or a proxy. */
export const refusedByBook = fromBook('REQUEST_REFUSED');

/** Whether the account book itself failed on every attempt, which may be its way of turning a call down. */
export const failedInBook = fromBook('UNAVAILABLE');

/** Reads the reply to a detail call, for which a record that does not exist is an answer and not an error. */
export function readDetail(reply: JsonReply): Verdict {
  const verdict = readEnvelope(reply);
  return verdict && 'absent' in verdict ? { data: undefined } : verdict;
}
