import type { Alert } from '../alerts/alert.ts';
import type { RunMode, RunReport } from '../base/report.ts';
import type { Drift } from '../dataset/fields.ts';

interface About {
  namespace: string;
  strategy: string;
}

/** What `sync.on` can listen to. */
export interface SyncEvents {
  /** A run has taken the lease. */
  started: About & { mode: RunMode; resumed: boolean };
  /** A batch was staged or delivered. `total` is the source's own figure, if it gives one. */
  progress: About & {
    mode: RunMode;
    phase: 'reading' | 'delivering';
    fetched: number;
    total: number | undefined;
    delivered: number;
    requests: number;
  };
  /** A request to the source or the sink has ended, whatever its outcome. */
  request: About & { durationMs: number };
  /** Records changed, or the dataset was published for the first time. After `start()`, also by another process. */
  published: About & { version: number; count: number };
  /** Published records have new fields, or values of a new type. */
  drift: About & Drift;
  /** A run has ended, whatever its outcome. */
  finished: About & { report: RunReport };
  /** A tick fell while the strategy was running, or before its dependencies had published. */
  skipped: About & { reason: 'running' | 'dependency'; at: Date };
  /** Something was noticed and coped with. */
  warning: About & { message: string };
  alert: Alert;
}

/** Takes lines of text. `console`, pino and winston all fit. */
export interface Logger {
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}
