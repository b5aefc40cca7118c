import { functionOption, type Json, parseOptions, type Reply, type Verdict } from '@sync/core';
import { z } from 'zod';
import { type ChannelOptions, type ChatChannel, channelSchema, createChannel } from './channel.ts';

/** Options of {@link webhookChannel}. */
export interface WebhookChannelOptions extends ChannelOptions {
  /** Sent with each message. No error shows their values. */
  headers?: Readonly<Record<string, string>>;
  /** The JSON to post; `{ text }` by default. */
  body?: (text: string) => Json;
}

const schema = channelSchema.extend({
  headers: z.record(z.string(), z.string()).default({}),
  body: functionOption<(text: string) => Json>().optional(),
});

const read = ({ status }: Reply): Verdict => (status < 300 ? { data: undefined } : undefined);

/** Any address that takes a JSON POST. A 2xx reply counts as delivered. */
export function webhookChannel(options: WebhookChannelOptions): ChatChannel {
  const {
    headers,
    body = (text: string) => ({ text }),
    ...settings
  } = parseOptions('webhookChannel', schema, options);
  return createChannel(settings, {
    name: 'Webhook',
    // A server may quote a token without the "Bearer" before it.
    secrets: Object.values(headers).flatMap((value) => [value, value.split(' ').at(-1)]),
    request: (text) => ({ json: body(text), headers }),
    read,
    readText: read,
  });
}
