import { abortable } from '../base/abort.ts';
import type { Call } from '../base/call.ts';
import type { Clock } from '../base/clock.ts';

/**
 * Runs a user's fetch, for no longer than the signal allows. One that reports no request of its own, as an HTTP
 * client would, counts as one.
 */
export async function countFetch<Reply>(
  { signal, onRequest, clock }: Call & { clock: Clock },
  fetch: (call: Call) => Reply | Promise<Reply>,
): Promise<Reply> {
  signal.throwIfAborted();
  const began = clock.now();
  let reported = false;
  const report: Call['onRequest'] = (request) => {
    reported = true;
    onRequest(request);
  };
  try {
    return await abortable(fetch({ signal, onRequest: report }), signal);
  } finally {
    if (!reported) onRequest({ durationMs: clock.now() - began });
  }
}
