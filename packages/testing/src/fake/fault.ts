/** One way for a request to go wrong. */
export type Fault =
  /** Answers with this status, without doing the work. An object `body` is sent as JSON. */
  | { status: number; headers?: Record<string, string>; body?: string | object }
  /** Answers with a proxy's HTML error page, as HTTP 502. */
  | 'html'
  /** Does the work, then breaks the connection half way through the body. */
  | 'cut'
  /** Does the work, sends half of the body, and goes silent. */
  | 'stall'
  /** Breaks the connection without doing the work. */
  | 'drop'
  /** Does the work, then breaks the connection without a reply. */
  | 'lose-reply'
  /** Never answers. */
  | 'hang';

const ERROR_PAGE =
  '<html><head><title>502 Bad Gateway</title></head><body><h1>502 Bad Gateway</h1><hr>nginx</body></html>';

const brokenConnection = () => new TypeError('fetch failed', { cause: new Error('other side closed') });

const untilAborted = (signal: AbortSignal) =>
  new Promise<never>((_resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
  });

async function halfOf(response: Response, ending: () => Promise<never>): Promise<Response> {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(bytes.subarray(0, bytes.length >> 1)),
    pull: ending,
  });
  return new Response(body, response);
}

/** What the client gets when `fault` strikes a request that `work` would have answered. */
export async function strike(
  fault: Fault,
  work: () => Promise<Response>,
  signal: AbortSignal,
): Promise<Response> {
  switch (fault) {
    case 'html':
      return new Response(ERROR_PAGE, { status: 502, headers: { 'content-type': 'text/html' } });
    case 'cut':
      return halfOf(await work(), () => Promise.reject(brokenConnection()));
    case 'stall':
      return halfOf(await work(), () => untilAborted(signal));
    case 'drop':
      throw brokenConnection();
    case 'lose-reply':
      await work();
      throw brokenConnection();
    case 'hang':
      return untilAborted(signal);
    default:
      return typeof fault.body === 'object'
        ? Response.json(fault.body, fault)
        : new Response(fault.body, fault);
  }
}
