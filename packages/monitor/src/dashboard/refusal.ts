import type { Words } from '../words/index.ts';

const STATUS = {
  malformed: 400,
  forbidden: 403,
  readOnly: 403,
  crossSite: 403,
  notFound: 404,
  method: 405,
  unconfirmed: 409,
  paused: 409,
  closed: 503,
} as const satisfies Record<keyof Words['refusals'], number>;

/** A request that gets no page, for a reason that the reader is told in their language. */
export class Refusal extends Error {
  readonly reason: keyof typeof STATUS;
  readonly status: (typeof STATUS)[keyof typeof STATUS];

  constructor(reason: keyof typeof STATUS) {
    super(reason);
    this.reason = reason;
    this.status = STATUS[reason];
  }
}
