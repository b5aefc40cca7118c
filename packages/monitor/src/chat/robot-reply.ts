import type { JsonReply, Refusal, Verdict } from '@sync/core';

export const badCredentials = (message: string): Refusal => ({
  code: 'AUTH_FAILED',
  message,
});

/** An immediate retry would only lengthen the block. */
export const TOO_FAST: Refusal = {
  code: 'RATE_LIMITED',
  message: 'The robot is being sent too many messages. Give each service a robot of its own.',
};

const UNKNOWN: Refusal = {
  message: "The robot refused the message. Check the robot's settings.",
};

/** Robots report failures inside HTTP 200, so only a 2xx reply whose code is 0 counts as delivered. */
export const robotReaders = (fields: { code: string; text: string }, meanings: Record<number, Refusal>) => ({
  read({ status, body }: JsonReply): Verdict {
    const { [fields.code]: code, [fields.text]: text } = Object(body);
    if (code === 0 && status < 300) return { data: undefined };
    if (typeof code !== 'number' || code === 0) return undefined;
    const meaning = meanings[code] ?? (status === 429 || status >= 500 ? undefined : UNKNOWN);
    return meaning && { ...meaning, vendorCode: String(code), said: text };
  },
  readText: (): Verdict => undefined,
});
