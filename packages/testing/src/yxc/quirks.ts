/** One switch for each thing that is not known about the YXC API. A client must be right under all of them. */
export interface YxcQuirks {
  /** Whether a record stamped exactly at a window's bound is in the window. */
  bounds: 'inclusive' | 'exclusive';
  /** What stamps and bounds are cut to before they are compared. */
  timePrecision: 'milliseconds' | 'seconds';
  /** How long every change takes to become visible. */
  visibilityLagMs: number;
  /** A longer window is refused. */
  maxWindowDays: number;
  /** What the `bd/` lists do with a filter on modify time. */
  masterTimeFilter: 'honoured' | 'ignored' | 'fails';
  /** Whether enabling, disabling, approving and stock moves stamp the record. */
  statusChangeStamps: boolean;
  /** The order of `bd/` lists. By default it is by name, and customers by number. */
  masterOrder: 'usual' | 'number' | 'newest';
  /** Whether records that tie in sort order keep their places, are shuffled, or start somewhere new each time. */
  ties: 'stable' | 'unstable' | 'rotating';
  pastLastPage: 'empty' | 'repeat' | 'error';
  /** The reply when nothing matches: `rows: []` and 0 or 1 pages, or no `rows` at all. */
  noMatch: 'zero-pages' | 'one-page' | 'no-rows';
  /** The zone of times given as text. */
  utcOffsetHours: number;
  /** Whether the gateway signs a query value as it was sent, or decodes it first. */
  querySigning: 'as-sent' | 'decoded';
  expiredTokenCode: 1000202001 | 4010 | 4011 | 401;
  /** What ends a token before its 24 hours are up. */
  tokenEndedBy: 'nothing' | 'new-token' | 'new-secret';
  /** The reply past the quota: 429 with JSON or with text, or the gateway's overload code. */
  throttleReply: 'json' | 'text' | 'overload';
  retryAfter: boolean;
  quotaWindow: 'sliding' | 'fixed';
  /** The limit on the first step of signing in. */
  authorizePerMinute: number;
  refusesUsedNonce: boolean;
  /** How far ahead of the server a request's timestamp may be. */
  futureToleranceMs: number;
  /** The reply to a detail call for a missing id. `vague-error` does not say what is wrong. */
  missingDetail: 'error' | 'vague-error' | 'empty';
  /** Whether the first step of signing in answers `code: 200` or `errcode: 0`. */
  authorizeEnvelope: 'code' | 'errcode';
  /** Whether material rows carry `base_unit_name`. */
  listsUnitNames: boolean;
  detailHasModifyTime: boolean;
  /** Whether ids and decimals are sent as bare JSON numbers. */
  bareNumbers: boolean;
}

export const usualQuirks: YxcQuirks = {
  bounds: 'inclusive',
  timePrecision: 'milliseconds',
  visibilityLagMs: 0,
  maxWindowDays: Number.POSITIVE_INFINITY,
  masterTimeFilter: 'honoured',
  statusChangeStamps: true,
  masterOrder: 'usual',
  ties: 'stable',
  pastLastPage: 'empty',
  noMatch: 'zero-pages',
  utcOffsetHours: 8,
  querySigning: 'as-sent',
  expiredTokenCode: 1000202001,
  tokenEndedBy: 'nothing',
  throttleReply: 'json',
  retryAfter: false,
  quotaWindow: 'sliding',
  authorizePerMinute: Number.POSITIVE_INFINITY,
  refusesUsedNonce: false,
  futureToleranceMs: 300_000,
  missingDetail: 'error',
  authorizeEnvelope: 'code',
  listsUnitNames: true,
  detailHasModifyTime: true,
  bareNumbers: false,
};

/** Every departure from the usual behaviour, one at a time, for tests to loop over. */
export const yxcQuirkCases: readonly Partial<YxcQuirks>[] = [
  { bounds: 'exclusive' },
  { timePrecision: 'seconds' },
  { visibilityLagMs: 60_000 },
  { maxWindowDays: 30 },
  { masterTimeFilter: 'ignored' },
  { masterTimeFilter: 'fails' },
  { statusChangeStamps: false },
  { masterOrder: 'number' },
  { masterOrder: 'newest' },
  { ties: 'unstable' },
  { ties: 'rotating' },
  { pastLastPage: 'repeat' },
  { pastLastPage: 'error' },
  { noMatch: 'one-page' },
  { noMatch: 'no-rows' },
  { utcOffsetHours: 0 },
  { querySigning: 'decoded' },
  { expiredTokenCode: 4010 },
  { expiredTokenCode: 4011 },
  { expiredTokenCode: 401 },
  { tokenEndedBy: 'new-token' },
  { tokenEndedBy: 'new-secret' },
  { throttleReply: 'text' },
  { throttleReply: 'overload' },
  { retryAfter: true },
  { quotaWindow: 'fixed' },
  { authorizePerMinute: 2 },
  { refusesUsedNonce: true },
  { futureToleranceMs: 1000 },
  { missingDetail: 'vague-error' },
  { missingDetail: 'empty' },
  { authorizeEnvelope: 'errcode' },
  { listsUnitNames: false },
  { detailHasModifyTime: false },
  { bareNumbers: true },
];
