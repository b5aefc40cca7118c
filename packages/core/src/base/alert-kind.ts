/** What an alert is about. `docs/schedules.md` says when each begins and ends. */
export type AlertKind =
  | 'failures'
  | 'slow-response'
  | 'count-mismatch'
  | 'mass-delete'
  | 'mass-write'
  | 'left-alone'
  | 'empty-first-run'
  | 'set-aside'
  | 'stale'
  | 'schema-drift'
  | 'destination-drift'
  | 'empty-runs'
  | 'store-unreachable';
