import {
  type ClientOptions,
  clientOptionsShape,
  createHttpClient,
  type HttpClientOptions,
  parseOptions,
  type RequestParts,
} from '@sync/core';
import { z } from 'zod';
import { cut, MESSAGE_BYTES, withoutMentions } from './text.ts';

/** A chat that takes plain text. */
export interface ChatChannel {
  /** Resolves once the chat has accepted the message. Text past 2,000 bytes is cut. */
  send(text: string, options?: { signal?: AbortSignal }): Promise<void>;
}

/** The options that every channel takes. */
export interface ChannelOptions extends Pick<ClientOptions, 'fetch' | 'clock'> {
  /** The webhook's whole address. It is a credential, and no error shows it. */
  url: string;
  /** Starts every message, for a robot that accepts only messages with its keyword. */
  keyword?: string;
  /** The deadline of one attempt. Default 10 s. */
  timeoutMs?: number;
}

export const channelSchema = z.strictObject({
  url: clientOptionsShape.baseUrl,
  keyword: z.string().min(1).max(50).optional(),
  timeoutMs: z.number().positive().default(10_000),
  fetch: clientOptionsShape.fetch,
  clock: clientOptionsShape.clock,
});

/** What sets one kind of chat apart. */
interface Protocol extends Pick<HttpClientOptions, 'name' | 'secrets' | 'read' | 'readText'> {
  request(text: string, now: number): RequestParts;
}

// DingTalk blocks a robot for ten minutes once it passes 20. Retries count too.
const QUOTA = { limit: 15, perMs: 60_000 };

/** The address, and each piece of it that may be its token. */
function secretsIn(url: string): string[] {
  const { pathname, searchParams } = new URL(url);
  const pieces = [
    ...pathname.split('/').filter((piece) => piece.length > 7),
    pathname.split('/').at(-1) ?? '',
  ];
  return [url, ...pieces.filter((piece) => piece !== 'send'), ...searchParams.values()];
}

export function createChannel(
  { url, keyword, ...options }: z.output<typeof channelSchema>,
  { request, secrets = [], ...protocol }: Protocol,
): ChatChannel {
  const client = createHttpClient({
    ...options,
    ...protocol,
    baseUrl: url,
    secrets: [...secretsIn(url), ...secrets],
    quota: [QUOTA],
    concurrency: 1,
    // A send that timed out may have arrived, so each retry risks a duplicate.
    retry: { attempts: 2, minDelayMs: 1000 },
  });
  return {
    async send(text, { signal } = {}) {
      parseOptions('send', z.string().regex(/\S/, 'expected some text'), text);
      const message = cut(`${keyword ? `${keyword} ` : ''}${withoutMentions(text)}`, MESSAGE_BYTES);
      await client.request(
        { method: 'POST', path: '', idempotent: true, sign: ({ now }) => request(message, now) },
        { signal },
      );
    },
  };
}
