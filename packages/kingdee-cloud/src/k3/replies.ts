import type { JsonReply, Refusal, Reply, Verdict } from '@sync/core';

const SESSION_LOST = '会话信息已丢失';
const TEXT_ERROR = 'response_error:';

const denied = (message: string): Refusal => ({ code: 'PERMISSION_DENIED', message });

/** What to do about each `MsgCode`. */
const MSG_CODES: Record<string, Refusal> = {
  1: {
    action: 'expired',
    message: 'A new session did not help. Check "username", "lcid" and the credentials.',
  },
  2: denied('Give the user the right to use this form through the WebAPI.'),
  7: denied("Check the site's licence."),
  9: {
    message: "A field or value was refused. Check it: describe(form) lists a form's fields.",
  },
  13: { action: 'retry', message: 'Someone else holds a lock. Try again later.' },
  14: { action: 'throttled', message: 'Try again later, or set "rateLimit".' },
  15: denied('Sign in as an ordinary user, not as the administrator.'),
};

function refusal(said: string, msgCode?: string): Refusal {
  const known = MSG_CODES[!Number(msgCode) && said.includes(SESSION_LOST) ? 1 : (msgCode ?? '')];
  return { message: 'Check the form, the filter and the values.', ...known, vendorCode: msgCode, said };
}

/** An error comes alone, in a list, or as a cell of a row. */
function errorIn(value: unknown): Refusal | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) {
    for (const item of value) {
      const error = errorIn(item);
      if (error) return error;
    }
    return undefined;
  }
  const status = Object(value).Result?.ResponseStatus ?? Object(value).ResponseStatus;
  if (!status || String(status.IsSuccess).toLowerCase() === 'true') return undefined;
  const said = [status.Errors ?? []]
    .flat()
    .map((error) => [error?.FieldName, error?.Message].filter(Boolean).join(': '));
  const refused = refusal(said.join('; '), status.MsgCode?.toString());
  // Whatever its code, a batch that has partly succeeded must not be sent again.
  return status.SuccessEntitys?.length ? { ...refused, action: 'fail' } : refused;
}

/** Refusals that come before the application: from the gateway, or for an unknown data centre. */
function turnedAway({ status, text }: Reply, body?: unknown): Refusal | undefined {
  if (status === 200) return undefined;
  if (text.includes('Fail to verify thirty passport')) {
    return {
      code: 'AUTH_FAILED',
      message: 'The site does not know this "accountId". Check it.',
    };
  }
  const { errcode, description } = Object(body);
  const vendorCode = String(errcode);
  const answer = { vendorCode, said: description };
  if (vendorCode === '4006') return { ...answer, code: 'CLOCK_SKEW', message: "Set this host's clock." };
  if (vendorCode === '4002') {
    return {
      ...answer,
      code: 'AUTH_FAILED',
      message: 'The gateway needs auth "signedHeaders" and a valid "appId".',
    };
  }
  // Its codes from 5000 on are passing faults, except for an unknown API or method.
  if (!/^500[03-7]$/.test(vendorCode)) return undefined;
  return { ...answer, action: 'retry', message: 'The gateway is failing. Try again later.' };
}

/** Tells data from an error in a JSON reply. */
export function read(reply: JsonReply): Verdict {
  const { status, body } = reply;
  return (
    turnedAway(reply, body) ??
    (status === 200 || status === 206 ? (errorIn(body) ?? { data: body }) : undefined)
  );
}

/** Reads the errors that come as plain text. */
export function readText(reply: Reply): Verdict {
  const text = reply.text.trimStart();
  const isException = reply.status === 200 && text.startsWith(TEXT_ERROR);
  return turnedAway(reply) ?? (isException ? refusal(text.slice(TEXT_ERROR.length).trim()) : undefined);
}

/** A reader that goes on to `then` if the reply holds no error. */
export const reading =
  (then: (reply: JsonReply) => Verdict) =>
  (reply: JsonReply): Verdict => {
    const verdict = read(reply);
    return verdict && 'data' in verdict ? then(reply) : verdict;
  };

export const unrecognised = (expected: string): Refusal => ({
  code: 'BAD_RESPONSE',
  message: `The reply is not ${expected}. Check that "baseUrl" is the site's address, as in https://host/K3Cloud.`,
});
