import type { ErrorCode } from '../base/error-code.ts';
import { messageOf, SyncError, type SyncErrorDetails } from '../base/errors.ts';

/** Why a reply holds no data, and what to do about it. */
export interface Refusal {
  /**
   * - `fail`, the default: trying again cannot help.
   * - `retry`: a passing fault, after which the work may or may not have been done.
   * - `throttled`: the work was not done; the whole client slows down and tries again.
   * - `expired`: the work was not done; the client signs in again, once.
   */
  action?: 'fail' | 'retry' | 'throttled' | 'expired';
  /** The cause and the cure. */
  message: string;
  /** The server's own words. They follow `message`, with secrets removed, and are cut if they are long. */
  said?: string;
  /** By default `REQUEST_REFUSED`, `UNAVAILABLE`, `RATE_LIMITED` or `AUTH_FAILED`, after the action. */
  code?: ErrorCode;
  vendorCode?: string;
  /** The least wait before the next attempt, if `retry.maxDelayMs` allows it. */
  waitMs?: number;
}

interface Circumstances {
  /** The wait that the server asked for. */
  retryAfterMs?: number;
  /** The request never left, so even a write can be tried again. */
  unsent?: boolean;
  /** The parsed body of the refusal. */
  reply?: unknown;
}

const DEFAULT_CODES = {
  fail: 'REQUEST_REFUSED',
  retry: 'UNAVAILABLE',
  throttled: 'RATE_LIMITED',
  expired: 'AUTH_FAILED',
} as const;

/** A failed attempt. It may hold secrets, so it never leaves the client: a `SyncError` is made from it. */
export class Failure extends Error {
  readonly refusal: Refusal & Circumstances;
  readonly code: ErrorCode;

  constructor(refusal: Refusal & Circumstances) {
    const { action = 'fail', message, vendorCode, said } = refusal;
    const answer = said === undefined ? '' : [vendorCode, said].filter(Boolean).join(': ');
    super(answer ? `${message} It answered ${answer}` : message);
    this.refusal = { ...refusal, action };
    this.code = refusal.code ?? DEFAULT_CODES[action];
  }
}

export const isFailure = (error: unknown, action: Refusal['action']): boolean =>
  error instanceof Failure && error.refusal.action === action;

/** Whether an attempt that failed like this certainly had no effect. */
export const hadNoEffect = (error: unknown): boolean =>
  error instanceof Failure &&
  (error.refusal.unsent || isFailure(error, 'throttled') || isFailure(error, 'expired'));

const LONGEST_MESSAGE = 600;
// Far more is searched than is shown, so that the cut cannot leave half of a secret showing.
const LONGEST_SEARCHED = 100_000;

/** The error that a caller gets. It has no cause, since whatever was thrown may quote a URL, a header or a reply. */
export function safeError(
  error: unknown,
  api: string,
  path: string,
  redact: (text: string) => string,
  details: SyncErrorDetails,
): SyncError {
  const known = error instanceof Failure || error instanceof SyncError ? error : undefined;
  const vendorCode = known instanceof Failure ? known.refusal.vendorCode : known?.vendorCode;
  const text = messageOf(error).slice(0, LONGEST_SEARCHED);
  // A sign-in's error already says which request it came from.
  const labelled = known instanceof SyncError && text.startsWith(api);
  const label = `${api} ${path.replace(/\?.*/, '')}`.trim();
  const message = redact(labelled ? text : `${label}: ${text}`).replace(/[\s\0]+/g, ' ');
  return new SyncError(
    known?.code ?? 'REQUEST_REFUSED',
    message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message,
    vendorCode === undefined ? details : { ...details, vendorCode: redact(vendorCode) },
  );
}
