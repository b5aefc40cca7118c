import { objectOption } from '@sync/core';

/** Metrics or traces that are being recorded. */
export interface Recording {
  /** Stops recording. Call it after `sync.close()` to keep the last runs. */
  stop(): void;
}

/** The instrumentation scope. */
export const SCOPE = '@sync/monitor';

export const syncOption = objectOption(['on', 'status'], 'the result of createSync()');

export const attributesOf = ({ namespace, strategy }: { namespace: string; strategy: string }) => ({
  'sync.namespace': namespace,
  'sync.strategy': strategy,
});

/** What a run does to records, as its report counts it. */
export const RECORD_COUNTS = ['created', 'updated', 'unchanged', 'deleted', 'delivered'] as const;

export const recordingOf = (stops: (() => void)[]): Recording => ({
  stop() {
    for (const stop of stops.splice(0)) stop();
  },
});
