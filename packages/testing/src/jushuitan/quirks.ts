/** One switch for each thing that is not known about Jushuitan's API. A client must be right under all of them. */
export interface JushuitanQuirks {
  /** Whether the older upload changes the unit of an item that exists. */
  uploadChangesUnit: boolean;
  /** What one bad item fails: its own row, or the call, with the items before it saved or not, or with a reason for each. */
  badItemFails: 'row' | 'call' | 'rest-of-call' | 'call-with-reasons';
  /** Whether an upload's reply says what became of each item. */
  givesVerdicts: boolean;
  /** What `null` does to a stored field. In the newer upload API, empty text does the same. */
  blanks: 'erase' | 'keep' | 'refuse';
  /** Which of two items with one code in one call is saved. */
  repeatedCode: 'last' | 'first' | 'refuse';
  codesIgnoreCase: boolean;
  /** What becomes of a code over 64 characters, a name over 100 or a unit over 20. */
  longText: 'refuse' | 'cut';
  /** When a token can be refreshed. An expired one never can. */
  refreshWorks: 'always' | 'after-15-days' | 'in-last-12-hours';
  /** What a renewal does with the token before it. */
  oldToken: 'voided' | 'kept' | 'given-again';
  quotaCountedPer: 'merchant' | 'endpoint';
  /** A call that finds more than this many in flight is throttled. */
  mostInFlight: number;
  /** How long every call is refused after one has been throttled. */
  penaltyMs: number;
  /** Whether a row stamped exactly at a window's bound is in the window, and a window of exactly 7 days passes. */
  bounds: 'inclusive' | 'exclusive';
  startTs: 'inclusive' | 'exclusive';
  /** How long a saved item takes to show in queries. */
  readLagMs: number;
  queryHidesDisabled: boolean;
  /** Whether codes, ids and flags come as text, and empty lists as null. */
  looseTypes: boolean;
  signsEmptyFields: boolean;
  badSignatureCode: 120 | 10;
  staleTimestampCode: 180 | 140;
  /** Which outbound and other in or out documents a query gives if it names no status. */
  unnamedStatuses: 'all' | 'confirmed';
  /** How a price that a marketplace withholds is sent. */
  hiddenPrices: 'absent' | 'null' | 'zero';
  /** Whether the other in and out query puts its page at the top of the reply, with no `data`. */
  unwrappedPages: boolean;
  /** What a stock count gets whose `so_id` was used before. */
  repeatedCount: 'first-answer' | 'refused' | 'counted-again';
  /** The `io_id` of a count in which nothing differs, or its refusal. */
  idleCount: 'zero' | 'null' | 'refused';
  badCountLine: 'fails-count' | 'skipped';
  /** What a movement gets whose `external_id` was used before. */
  repeatedMovement: 'doubled' | 'refused';
  /**
   * Counts must name a bin, and movements are refused. It is a merchant's setting, so it is not in the list of quirks
   * to loop over.
   */
  managesBins: boolean;
}

export const usualQuirks: JushuitanQuirks = {
  uploadChangesUnit: false,
  badItemFails: 'row',
  givesVerdicts: true,
  blanks: 'erase',
  repeatedCode: 'last',
  codesIgnoreCase: false,
  longText: 'refuse',
  refreshWorks: 'always',
  oldToken: 'voided',
  quotaCountedPer: 'merchant',
  mostInFlight: Number.POSITIVE_INFINITY,
  penaltyMs: 0,
  bounds: 'inclusive',
  startTs: 'inclusive',
  readLagMs: 0,
  queryHidesDisabled: false,
  looseTypes: false,
  signsEmptyFields: false,
  badSignatureCode: 120,
  staleTimestampCode: 180,
  unnamedStatuses: 'all',
  hiddenPrices: 'absent',
  unwrappedPages: false,
  repeatedCount: 'first-answer',
  idleCount: 'zero',
  badCountLine: 'fails-count',
  repeatedMovement: 'doubled',
  managesBins: false,
};

/** Every departure from the usual behaviour, one at a time, for tests to loop over. */
export const jushuitanQuirkCases: readonly Partial<JushuitanQuirks>[] = [
  { uploadChangesUnit: true },
  { badItemFails: 'call' },
  { badItemFails: 'rest-of-call' },
  { badItemFails: 'call-with-reasons' },
  { givesVerdicts: false },
  { blanks: 'keep' },
  { blanks: 'refuse' },
  { repeatedCode: 'first' },
  { repeatedCode: 'refuse' },
  { codesIgnoreCase: true },
  { longText: 'cut' },
  { refreshWorks: 'after-15-days' },
  { refreshWorks: 'in-last-12-hours' },
  { oldToken: 'kept' },
  { oldToken: 'given-again' },
  { quotaCountedPer: 'endpoint' },
  { mostInFlight: 2 },
  { mostInFlight: 2, penaltyMs: 30_000 },
  { bounds: 'exclusive' },
  { startTs: 'exclusive' },
  { readLagMs: 2000 },
  { queryHidesDisabled: true },
  { looseTypes: true },
  { signsEmptyFields: true },
  { badSignatureCode: 10 },
  { staleTimestampCode: 140 },
  { unnamedStatuses: 'confirmed' },
  { hiddenPrices: 'null' },
  { hiddenPrices: 'zero' },
  { unwrappedPages: true },
  { repeatedCount: 'refused' },
  { repeatedCount: 'counted-again' },
  { idleCount: 'null' },
  { idleCount: 'refused' },
  { badCountLine: 'skipped' },
  { repeatedMovement: 'refused' },
];
