/** Why something failed. `docs/errors.md` gives the cure for each code. */
export type ErrorCode =
  // Mistakes in the host program
  | 'INVALID_OPTION'
  | 'DUPLICATE_STRATEGY'
  | 'UNKNOWN_STRATEGY'
  | 'DEPENDENCY_CYCLE'
  // Calls to a vendor
  | 'AUTH_FAILED'
  | 'PERMISSION_DENIED'
  | 'CLOCK_SKEW'
  | 'RATE_LIMITED'
  | 'QUOTA_EXHAUSTED'
  | 'TIMEOUT'
  | 'UNAVAILABLE'
  | 'REQUEST_REFUSED'
  | 'BAD_RESPONSE'
  // Reading a source
  | 'SOURCE_FAILED'
  | 'PAGING_STUCK'
  | 'INCOMPLETE_READ'
  | 'BAD_FILE'
  | 'LIMIT_EXCEEDED'
  // One record
  | 'INVALID_KEY'
  | 'DUPLICATE_KEY'
  | 'INVALID_RECORD'
  | 'MAP_FAILED'
  | 'LOOKUP_MISSED'
  | 'SINK_REJECTED'
  // A run
  | 'ALL_REJECTED'
  | 'MASS_DELETE'
  | 'SINK_FAILED'
  | 'LEASE_LOST'
  | 'ABORTED'
  | 'BLACKOUT'
  | 'PAUSED'
  | 'SUPERSEDED'
  | 'STUCK'
  | 'CLOSED'
  // The store and its readers
  | 'STORE_FAILED'
  | 'STORE_TOO_NEW'
  | 'NOT_PUBLISHED'
  | 'NOT_INDEXED'
  | 'AMBIGUOUS_MATCH'
  | 'HISTORY_PRUNED';
