import { type Clock, SyncError } from '@sync/core';
import type { ChatChannel } from './channel.ts';
import { cut, MESSAGE_BYTES, withoutMentions } from './text.ts';

const GATHER_MS = 2000;
// Six messages a minute, which leaves room for retries and for other users of the robot.
const SPACING_MS = 10_000;
// The waits before retries add up to more than DingTalk's block of ten minutes. After the last, nothing is tried until
// a new alert arrives.
const RETRY_AFTER_MS = [60_000, 120_000, 240_000, 480_000];
const MAX_WAITING = 10_000;
// The rest is room for a channel's keyword.
const BATCH_BYTES = MESSAGE_BYTES - 200;
const SEPARATOR = '\n\n';

/** The texts of one message. */
interface Batch {
  texts: string[];
  refusals: number;
  /** When it may be tried again. */
  dueAt: number;
}

/** Sends texts in order, merged into few messages, and keeps each until the chat has taken it. */
export function createOutbox(channel: ChatChannel, clock: Clock, onError: (error: unknown) => void) {
  const waiting: string[] = [];
  // A refusal may be about the text, or may be throttling under an unknown code. So these are kept, but go last.
  const refused: Batch[] = [];
  const closed = new AbortController();
  let wake = new AbortController();
  let state: 'busy' | 'awaiting-refused' | 'flushing' = 'busy';
  let draining: Promise<void> | undefined;
  let sentAt = Number.NEGATIVE_INFINITY;
  let held = 0;
  let dropped = 0;

  function takeBatch(): Batch | undefined {
    if (waiting.length === 0) {
      const due = refused.findIndex(({ dueAt }) => dueAt <= clock.now());
      return due < 0 ? undefined : refused.splice(due, 1)[0];
    }
    let bytes = -SEPARATOR.length;
    const overflow = waiting.findIndex((text) => {
      bytes += SEPARATOR.length + Buffer.byteLength(text);
      return bytes > BATCH_BYTES;
    });
    return { texts: waiting.splice(0, overflow < 0 ? waiting.length : overflow), refusals: 0, dueAt: 0 };
  }

  /** Keeps it in two halves, so that a text that the chat will never take ends up alone. */
  function keepRefused({ texts, refusals }: Batch): void {
    const dueAt = clock.now() + (RETRY_AFTER_MS[refusals] ?? Number.POSITIVE_INFINITY);
    for (const half of [texts.splice(0, texts.length / 2), texts])
      if (half.length) refused.push({ texts: half, refusals: refusals + 1, dueAt });
  }

  /** False if the chat could not be reached, and everything must wait. */
  async function send(batch: Batch): Promise<boolean> {
    try {
      await channel.send(batch.texts.join(SEPARATOR), { signal: closed.signal });
      held -= batch.texts.length;
      return true;
    } catch (error) {
      onError(error);
      const answered = error instanceof SyncError && error.code === 'REQUEST_REFUSED';
      if (answered) keepRefused(batch);
      else if (batch.refusals) refused.unshift(batch);
      else waiting.unshift(...batch.texts);
      return answered;
    } finally {
      sentAt = clock.now();
    }
  }

  /** How long until there is something to send. */
  const idleMs = () =>
    waiting.length ? 0 : refused.reduce((ms, { dueAt }) => Math.min(ms, dueAt - clock.now()), Infinity);

  async function pause(ms: number): Promise<void> {
    wake = new AbortController();
    if (state !== 'flushing') await clock.sleep(ms, wake.signal).catch(() => {});
  }

  async function drain(): Promise<void> {
    let failures = 0;
    let waitMs: number | undefined = Math.max(GATHER_MS, sentAt + SPACING_MS - clock.now());
    while (waitMs !== undefined && idleMs() < Number.POSITIVE_INFINITY) {
      await pause(waitMs);
      if (state === 'busy' && idleMs() > 0) {
        state = 'awaiting-refused';
        await pause(idleMs());
        if (state === 'awaiting-refused') state = 'busy';
        waitMs = GATHER_MS;
        continue;
      }
      const batch = takeBatch();
      if (!batch) break;
      failures = (await send(batch)) ? 0 : failures + 1;
      if (closed.signal.aborted || (failures && state === 'flushing')) break;
      waitMs = failures ? RETRY_AFTER_MS[failures - 1] : SPACING_MS;
    }
    state = 'busy';
    draining = undefined;
  }

  function dropOldest(): void {
    const [oldest] = refused;
    (oldest?.texts ?? waiting).shift();
    if (oldest?.texts.length === 0) refused.shift();
    held--;
    dropped++;
    const message = `${MAX_WAITING} alerts are waiting, so the oldest was dropped. Check the chat.`;
    onError(new SyncError('LIMIT_EXCEEDED', message));
  }

  return {
    add(text: string): void {
      waiting.push(cut(withoutMentions(text), BATCH_BYTES));
      if (++held > MAX_WAITING) dropOldest();
      for (const batch of refused) if (batch.dueAt === Number.POSITIVE_INFINITY) batch.dueAt = 0;
      if (state === 'awaiting-refused') wake.abort();
      draining ??= drain();
    },
    /** Tries everything once without pausing, until a send fails. Gives the number of texts that the chat lacks. */
    async flush(): Promise<number> {
      for (const batch of refused) batch.dueAt = 0;
      if (held > 0 && !closed.signal.aborted) draining ??= drain();
      if (draining) state = 'flushing';
      wake.abort();
      await draining;
      return held + dropped;
    },
    /** Breaks off a send in progress. */
    close(): void {
      closed.abort(new SyncError('CLOSED', 'Alerts were stopped before the chat had taken them all.'));
    },
  };
}
