/** Ties a request to the run that made it. Hand it on to the HTTP client as it is. */
export interface Call {
  /** Aborts when the run should stop. */
  signal: AbortSignal;
  /** Counts one request that was sent, whatever its outcome. */
  onRequest(request: { durationMs: number }): void;
}
