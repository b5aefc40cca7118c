import { SyncError, toSyncError } from '../base/errors.ts';
import { charsetOf, type RawReply, textOf } from './charset.ts';
import { parseExactJson } from './exact-json.ts';
import { Failure, type Refusal } from './failure.ts';

/** A reply, read whole. */
export interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

/** A reply that holds JSON. */
export interface JsonReply extends Reply {
  /** Parsed with exact numbers. */
  body: unknown;
}

/** What a reply means: data, a refusal, or `undefined` for an error that its HTTP status must explain. */
export type Verdict = { data: unknown } | Refusal | undefined;

/** How to read a vendor's replies. */
export interface Readers {
  /** Reads a JSON reply of any status. By default, the body of a 2xx reply is the data. */
  read?(reply: JsonReply): Verdict;
  /** Reads a reply that is not JSON. By default it is an error, unless its status is 204. */
  readText?(reply: Reply): Verdict;
}

const PASSING_FAULTS = [408, 425, 500, 502, 503, 504, 520, 521, 522, 523, 524];
const isHtml = (text: string) => /^\s*</.test(text);
const isSuccess = (status: number) => status >= 200 && status < 300;

function describe({ status, text }: Reply): string {
  if (isHtml(text)) {
    const title = /<title>([^<]*)</i.exec(text)?.[1]?.trim();
    return `HTTP ${status}, with an HTML page${title ? ` titled "${title}"` : ''} instead of JSON`;
  }
  // A success is not quoted, because it may hold a token that we have not learnt to hide.
  if (isSuccess(status)) return `HTTP ${status}, with a body of another form`;
  return `HTTP ${status}, ${text.trim() ? `with the body ${text}` : 'with no body'}`;
}

function byStatus(reply: Reply, isJson: boolean): Refusal {
  const { status, text } = reply;
  const because = (cause: string) => `${cause} It answered ${describe(reply)}.`;
  if (status === 429)
    return { action: 'throttled', message: because('The server is throttling this account.') };
  if (PASSING_FAULTS.includes(status)) {
    return {
      action: 'retry',
      message: because('The server, or a proxy before it, is failing. Try again later.'),
    };
  }
  if (status >= 300 && status < 400) {
    const message = `The server redirects (HTTP ${status}), and credentials are never sent on. Set "baseUrl" to the final address.`;
    return { code: 'BAD_RESPONSE', message };
  }
  if (status === 401)
    return { action: 'expired', message: because('The credentials were refused. Check them.') };
  if (status === 403) {
    const message = because("Access was denied. Check the account's permissions and any IP allow-list.");
    return { code: 'PERMISSION_DENIED', message };
  }
  if (!isSuccess(status) && !isHtml(text)) return { message: because('The call was refused.') };
  if (!isJson && /^\s*([[{]|$)/.test(text)) {
    const message = `The reply (HTTP ${status}) is cut short or is not valid JSON. Try again later.`;
    return { action: 'retry', code: 'BAD_RESPONSE', message };
  }
  const message = because('The reply is not from this API. Check "baseUrl" and any proxy.');
  return { code: 'BAD_RESPONSE', message };
}

function retryAfterMs(headers: Headers, now: number): number | undefined {
  const value = headers.get('retry-after');
  if (!value) return undefined;
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  // A date is by the server's clock, which may differ from ours.
  const ms = Date.parse(value) - (Date.parse(headers.get('date') ?? '') || now);
  return ms > 0 ? ms : undefined;
}

function parsed(text: string): unknown {
  try {
    return isHtml(text) ? undefined : parseExactJson(text);
  } catch (error) {
    // A SyntaxError is dropped because it quotes the text, cut where a secret could not be recognised.
    if (error instanceof SyncError) throw error;
    return undefined;
  }
}

const bodyOfSuccess = ({ status, body }: JsonReply): Verdict =>
  isSuccess(status) ? { data: body } : undefined;
const noContent = ({ status }: Reply): Verdict => (status === 204 ? { data: undefined } : undefined);

function verdictOn(reply: Reply, { read = bodyOfSuccess, readText = noContent }: Readers) {
  const body = parsed(reply.text);
  try {
    const verdict = body === undefined ? readText(reply) : read({ ...reply, body });
    if (verdict) return 'data' in verdict ? verdict : { ...verdict, reply: body };
    return { ...byStatus(reply, body !== undefined), reply: isSuccess(reply.status) ? undefined : body };
  } catch (error) {
    throw toSyncError(error, 'BAD_RESPONSE', `The reply (HTTP ${reply.status}) could not be read`);
  }
}

/** Only the status of such a reply can be trusted: a proxy's error page is often in an undeclared charset. */
function verdictOnGarbled({ status, headers }: RawReply, { readText }: Readers) {
  const message = `The reply (HTTP ${status}) is not valid text in the charset "${charsetOf(headers)}". Have the server name the right one in Content-Type.`;
  if (!isSuccess(status)) return byStatus({ status, headers, text: '(unreadable)' }, false);
  const garbled: Refusal = { action: 'retry', code: 'BAD_RESPONSE', message };
  try {
    // A `readText` that decides by the status alone is still asked, and its answer counts.
    const verdict = readText?.({
      status,
      headers,
      get text(): string {
        throw new Failure(garbled);
      },
    });
    return verdict ?? garbled;
  } catch {
    return garbled;
  }
}

/** The data in a reply. Throws a {@link Failure} if it holds none. */
export function dataIn(raw: RawReply, readers: Readers, now: number): unknown {
  const { status, headers } = raw;
  const text = textOf(raw);
  const verdict =
    text === undefined ? verdictOnGarbled(raw, readers) : verdictOn({ status, headers, text }, readers);
  if ('data' in verdict) return verdict.data;
  throw new Failure({ ...verdict, retryAfterMs: retryAfterMs(headers, now) });
}
