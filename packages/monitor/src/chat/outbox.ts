import { type Clock, SyncError } from '@sync/core';
import type { ChatChannel } from './channel.ts';
import { cut, MESSAGE_BYTES, withoutMentions } from './text.ts';

const GATHER_MS = 2000;
// Six messages a minute, which leaves room for retries and for other users of the robot.
const SPACING_MS = 10_000;
// In all longer than DingTalk's block of ten minutes. After the last, texts wait for the next one to arrive.
const RETRY_AFTER_MS = [60_000, 120_000, 240_000, 480_000];
const MAX_WAITING = 10_000;
// The rest is room for a channel's keyword.
const BATCH_BYTES = MESSAGE_BYTES - 200;
const SEPARATOR = '\n\n';

/** Sends texts in order, merged into few messages, and keeps those that a chat could not take just now. */
export function createOutbox(channel: ChatChannel, clock: Clock, onError: (error: unknown) => void) {
  const waiting: string[] = [];
  const closed = new AbortController();
  let hurry = new AbortController();
  let draining: Promise<void> | undefined;
  let sentAt = Number.NEGATIVE_INFINITY;

  function takeBatch(): string[] {
    let bytes = -SEPARATOR.length;
    const overflow = waiting.findIndex((text) => {
      bytes += SEPARATOR.length + Buffer.byteLength(text);
      return bytes > BATCH_BYTES;
    });
    return waiting.splice(0, overflow < 0 ? waiting.length : overflow);
  }

  /** False if the batch is waiting again. One that the chat refuses outright is not, or it would block the rest. */
  async function sendBatch(): Promise<boolean> {
    const batch = takeBatch();
    try {
      await channel.send(batch.join(SEPARATOR), { signal: closed.signal });
      return true;
    } catch (error) {
      onError(error);
      if (error instanceof SyncError && error.code === 'REQUEST_REFUSED') return true;
      waiting.unshift(...batch);
      return false;
    } finally {
      sentAt = clock.now();
    }
  }

  async function drain(): Promise<void> {
    let failures = 0;
    let waitMs: number | undefined = Math.max(GATHER_MS, sentAt + SPACING_MS - clock.now());
    while (waiting.length > 0 && waitMs !== undefined) {
      await clock.sleep(waitMs, hurry.signal).catch(() => {});
      failures = (await sendBatch()) ? 0 : failures + 1;
      if (closed.signal.aborted || (failures && hurry.signal.aborted)) break;
      waitMs = failures ? RETRY_AFTER_MS[failures - 1] : SPACING_MS;
    }
    hurry = new AbortController();
    draining = undefined;
  }

  return {
    add(text: string): void {
      if (waiting.push(cut(withoutMentions(text), BATCH_BYTES)) > MAX_WAITING) {
        waiting.shift();
        onError(
          new SyncError(
            'LIMIT_EXCEEDED',
            `${MAX_WAITING} alerts are waiting, so the oldest was dropped. Check the chat.`,
          ),
        );
      }
      draining ??= drain();
    },
    /** Sends without pausing, until nothing waits or a send fails. Gives the number of texts left. */
    async flush(): Promise<number> {
      if (waiting.length > 0 && !closed.signal.aborted) draining ??= drain();
      if (draining) hurry.abort();
      await draining;
      return waiting.length;
    },
    /** Breaks off a send in progress. */
    close(): void {
      closed.abort(new SyncError('CLOSED', 'Alerts were stopped before the chat had taken them all.'));
    },
  };
}
