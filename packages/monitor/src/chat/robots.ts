import { createHmac } from 'node:crypto';
import { parseOptions, type Refusal } from '@sync/core';
import { z } from 'zod';
import { type ChannelOptions, type ChatChannel, channelSchema, createChannel } from './channel.ts';
import { badCredentials, robotReaders, TOO_FAST } from './robot-reply.ts';

/** Options of a robot that can check signatures. */
export interface SignedChannelOptions extends ChannelOptions {
  /** The robot's signing secret, if signing is switched on. */
  secret?: string;
}

const signedSchema = channelSchema.extend({ secret: z.string().min(1).optional() });

const BUSY: Refusal = { action: 'retry', message: 'The chat service is busy. Try again later.' };
const UNKNOWN_ROBOT = badCredentials(
  'No robot has this address. Copy "url" from the robot\'s settings again.',
);

const hmac = (key: string, message: string) => createHmac('sha256', key).update(message).digest('base64');
const textMessage = (content: string) => ({ msgtype: 'text', text: { content } });

/** A DingTalk group's custom robot. */
export function dingTalkChannel(options: SignedChannelOptions): ChatChannel {
  const { secret, ...settings } = parseOptions('dingTalkChannel', signedSchema, options);
  return createChannel(settings, {
    name: 'DingTalk',
    secrets: [secret],
    request(text, timestamp) {
      const json = textMessage(text);
      if (!secret) return { json };
      const sign = hmac(secret, `${timestamp}\n${secret}`);
      return { json, query: { timestamp, sign }, secrets: [sign] };
    },
    ...robotReaders(
      { code: 'errcode', text: 'errmsg' },
      {
        [-1]: BUSY,
        90030: TOO_FAST,
        130101: TOO_FAST,
        310000: badCredentials(
          'Check "secret", "keyword", this machine\'s clock and the robot\'s IP allow-list.',
        ),
        400101: UNKNOWN_ROBOT,
        400102: badCredentials("The robot is switched off. Switch it on in the group's settings."),
        410100: TOO_FAST,
        660026: TOO_FAST,
      },
    ),
  });
}

/** A WeCom group's robot. */
export function weComChannel(options: ChannelOptions): ChatChannel {
  return createChannel(parseOptions('weComChannel', channelSchema, options), {
    name: 'WeCom',
    request: (text) => ({ json: textMessage(text) }),
    ...robotReaders({ code: 'errcode', text: 'errmsg' }, { 45009: TOO_FAST, 93000: UNKNOWN_ROBOT }),
  });
}

/** A Feishu group's custom bot. */
export function feishuChannel(options: SignedChannelOptions): ChatChannel {
  const { secret, ...settings } = parseOptions('feishuChannel', signedSchema, options);
  return createChannel(settings, {
    name: 'Feishu',
    secrets: [secret],
    request(text, now) {
      const json = { msg_type: 'text', content: { text } };
      if (!secret) return { json };
      const timestamp = String(Math.floor(now / 1000));
      // Unlike DingTalk, Feishu puts the time in the key and signs an empty message.
      const sign = hmac(`${timestamp}\n${secret}`, '');
      return { json: { ...json, timestamp, sign }, secrets: [sign] };
    },
    ...robotReaders(
      { code: 'code', text: 'msg' },
      {
        // It also means a malformed body, which ours is not.
        9499: TOO_FAST,
        11232: { ...BUSY, code: 'RATE_LIMITED' },
        19021: badCredentials('The signature was refused. Check "secret" and this machine\'s clock.'),
        19022: badCredentials("Add this machine to the robot's IP allow-list."),
        19024: badCredentials('Set "keyword" to one of the robot\'s keywords.'),
      },
    ),
  });
}
