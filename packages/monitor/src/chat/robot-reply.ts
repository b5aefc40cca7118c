import type { JsonReply, Refusal, Verdict } from '@sync/core';

/** What a robot's error code means, with the cure as its message. */
export type Meaning = Omit<Refusal, 'vendorCode'>;

export const badCredentials = (message: string): Meaning => ({
  action: 'fail',
  code: 'AUTH_FAILED',
  message,
});

/** An immediate retry would only lengthen the block. */
export const TOO_FAST: Meaning = {
  action: 'fail',
  code: 'RATE_LIMITED',
  message: 'The robot is being sent too many messages. Give each service a robot of its own.',
};

const UNKNOWN: Meaning = {
  action: 'fail',
  message: "The robot refused the message. Check the robot's settings.",
};

/** Robots report failures inside HTTP 200, so only a 2xx reply whose code is 0 counts as delivered. */
export const robotReaders = (fields: { code: string; text: string }, meanings: Record<number, Meaning>) => ({
  read({ status, body }: JsonReply): Verdict {
    const { [fields.code]: code, [fields.text]: text } = Object(body);
    if (code === 0 && status < 300) return { data: undefined };
    if (typeof code !== 'number' || code === 0) return undefined;
    const meaning = meanings[code] ?? (status === 429 || status >= 500 ? undefined : UNKNOWN);
    const message = `${meaning?.message} It answered ${code}: ${text}`;
    return meaning && { ...meaning, message, vendorCode: String(code) };
  },
  readText: (): Verdict => undefined,
});
