import ky from 'ky';
import { abortable, abortScope } from '../base/abort.ts';
import { messageOf } from '../base/errors.ts';
import { limits } from '../base/limits.ts';
import type { RawReply } from './charset.ts';
import { Failure } from './failure.ts';
import type { HttpSettings } from './options.ts';
import type { Outgoing } from './request.ts';

const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|Connect Timeout|^connect E/;
const BAD_CERTIFICATE = /certificate/i;

function tooLarge(): Failure {
  const message = `The reply is over ${limits.responseBytes / 2 ** 20} MB. Ask for fewer records at a time.`;
  return new Failure({ code: 'LIMIT_EXCEEDED', message });
}

async function readWhole(pending: Promise<Response>, signal: AbortSignal): Promise<RawReply> {
  const { status, headers, body } = await pending;
  if (!body) return { status, headers, bytes: new Uint8Array() };
  const reader = body.getReader();
  // The abort does not always reach the body: fetch holds the signal that it follows weakly.
  const cancel = () => void reader.cancel().catch(() => {});
  if (signal.aborted) cancel();
  else signal.addEventListener('abort', cancel);
  if (Number(headers.get('content-length')) > limits.responseBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.length;
    if (bytes > limits.responseBytes) throw tooLarge();
    chunks.push(chunk.value);
  }
  signal.removeEventListener('abort', cancel);
  return { status, headers, bytes: Buffer.concat(chunks, bytes) };
}

function connectionFailure(error: unknown, url: string): Failure {
  const cause = error instanceof Error ? error.cause : undefined;
  // When every address of a host refuses, the cause has a code and no message.
  const detail = (cause && (messageOf(cause) || Object(cause).code)) || messageOf(error);
  return new Failure({
    action: BAD_CERTIFICATE.test(detail) ? 'fail' : 'retry',
    code: 'UNAVAILABLE',
    message: `The connection to ${new URL(url).host} failed (${detail}). Check "baseUrl" and the network. Node ignores HTTPS_PROXY unless undici's EnvHttpProxyAgent is its global dispatcher.`,
    unsent: NEVER_CONNECTED.test(detail) || BAD_CERTIFICATE.test(detail),
  });
}

/** Sends one request and reads its whole reply, within the deadline. */
export async function exchange(
  { url, ...outgoing }: Outgoing,
  { fetch, clock, timeoutMs }: HttpSettings,
  signal: AbortSignal,
): Promise<RawReply> {
  const scope = abortScope(signal);
  try {
    // A request that cannot be built throws here, and is not mistaken for a network fault.
    const pending = ky(url, {
      ...outgoing,
      fetch,
      signal: scope.signal,
      redirect: 'manual',
      retry: 0,
      timeout: false,
      throwHttpErrors: false,
    });
    clock.sleep(timeoutMs, scope.signal).then(scope.abort, () => {});
    return await abortable(readWhole(pending, scope.signal), scope.signal).catch((error) => {
      signal.throwIfAborted();
      if (!scope.signal.aborted) throw error instanceof Failure ? error : connectionFailure(error, url);
      const message = `No whole reply came within ${timeoutMs} ms. Try again later, or raise "timeoutMs".`;
      throw new Failure({ action: 'retry', code: 'TIMEOUT', message });
    });
  } finally {
    scope.end();
  }
}
