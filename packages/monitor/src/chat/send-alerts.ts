import {
  type Alert,
  type Clock,
  clientOptionsShape,
  functionOption,
  objectOption,
  parseOptions,
  type Sync,
} from '@sync/core';
import { z } from 'zod';
import { onErrorOption } from '../on-error.ts';
import { alertText } from './alert-text.ts';
import type { ChatChannel } from './channel.ts';
import { createOutbox } from './outbox.ts';

/** Options of {@link sendAlerts}. */
export interface SendAlertsOptions {
  /** Default `en`. */
  language?: 'en' | 'zh';
  /** Which alerts to send; all by default. */
  where?: (alert: Alert) => boolean;
  /** Hears of each send that failed. */
  onError?: (error: unknown) => void;
  /** How long `stop()` keeps sending. Default 30 s. */
  stopTimeoutMs?: number;
  clock?: Clock;
}

/** Alerts on their way to a chat. Neither method rejects; both say how many alerts the chat has not taken. */
export interface AlertSender {
  /** Sends what is waiting now. */
  flush(): Promise<{ unsent: number }>;
  /** Stops listening and flushes. It leaves no timer behind. */
  stop(): Promise<{ unsent: number }>;
}

const schema = z.strictObject({
  language: z.enum(['en', 'zh']).default('en'),
  where: functionOption<(alert: Alert) => boolean>().default(() => () => true),
  onError: onErrorOption,
  stopTimeoutMs: z.number().positive().default(30_000),
  clock: clientOptionsShape.clock,
});

/**
 * Sends a sync's alerts to a chat, with bursts merged. A chat that fails never affects a run.
 *
 * @example
 * ```ts
 * import type { Sync } from '@sync/core';
 * import { dingTalkChannel, sendAlerts } from '@sync/monitor';
 *
 * declare const sync: Sync;
 *
 * const alerts = sendAlerts(sync, dingTalkChannel({ url: process.env.DINGTALK_URL! }), { language: 'zh' });
 * await sync.runAll();
 * await sync.close();
 * await alerts.stop();
 * ```
 */
export function sendAlerts(
  sync: Pick<Sync, 'on'>,
  channel: ChatChannel,
  options: SendAlertsOptions = {},
): AlertSender {
  parseOptions('sendAlerts', objectOption(['on'], 'the result of createSync()'), sync);
  parseOptions('sendAlerts', objectOption(['send'], 'a channel, such as dingTalkChannel()'), channel);
  const { language, where, onError, stopTimeoutMs, clock } = parseOptions('sendAlerts', schema, options);
  const outbox = createOutbox(channel, clock, onError);
  const unsubscribe = sync.on('alert', (alert) => {
    if (where(alert)) outbox.add(alertText(alert, language));
  });
  const flush = async () => ({ unsent: await outbox.flush() });

  return {
    flush,
    async stop() {
      unsubscribe();
      const flushed = new AbortController();
      clock.sleep(stopTimeoutMs, flushed.signal).then(outbox.close, () => {});
      return flush().finally(() => flushed.abort());
    },
  };
}
