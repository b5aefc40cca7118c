import type { ReadContext } from '../source/source.ts';

/** What the caller, or the schedule, asks of a run. */
export interface Request {
  full?: boolean;
  range?: ReadContext['range'];
  /** How many deletes have consent. */
  allowMassDelete?: number;
  /** How many documents a first delivery, a resend or a re-mapping may create. */
  allowMassWrite?: number;
  resend?: boolean;
  /** Only what is set aside or undelivered needs work, so the source need not be read. */
  skipRead?: boolean;
  /** Send what the sink has refused, all of it or these keys, and not only those whose turn it is. */
  retry?: { keys?: readonly string[] };
  /** Send nothing, and count what is published as delivered. */
  baseline?: boolean;
  /** The draft is made for `plan`, perhaps by code that is only being tried, so no run may resume it. */
  trial?: boolean;
}
