import type { ErrorCode } from './error-code.ts';
import type { RunReport } from './report.ts';

/** What a {@link SyncError} can carry besides its code and message. */
export interface SyncErrorDetails {
  cause?: unknown;
  /** The vendor's own error code, as text. */
  vendorCode?: string;
  status?: number;
  reply?: unknown;
  notCarriedOut?: boolean;
  report?: RunReport;
  reports?: RunReport[];
}

/** The one error that this library throws. Branch on `code`; the message names the cause and the cure. */
export class SyncError extends Error {
  override readonly name = 'SyncError';
  readonly code: ErrorCode;
  /** The vendor's own error code, when a vendor refused the call. */
  declare readonly vendorCode?: string;
  /** The HTTP status of the reply that failed the request. */
  declare readonly status?: number;
  /** The JSON of a refusal, parsed, with secrets removed. A batch's may list items that succeeded. */
  declare readonly reply?: unknown;
  /**
   * From a request: `true` if it never reached the server, or was only throttled or turned away for its token.
   * Otherwise some or all of its work may have been done.
   */
  declare readonly notCarriedOut?: boolean;
  /** What the run had done when it failed. */
  declare readonly report?: RunReport;
  /** From `runAll`: the report of every strategy. */
  declare readonly reports?: RunReport[];

  constructor(code: ErrorCode, message: string, { cause, ...details }: SyncErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    Object.assign(this, details);
  }
}

/** The message of anything that was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Passes a {@link SyncError} through, and wraps anything else under `code`. */
export function toSyncError(error: unknown, code: ErrorCode, context: string): SyncError {
  if (error instanceof SyncError) return error;
  return new SyncError(code, `${context}: ${messageOf(error)}`, { cause: error });
}
