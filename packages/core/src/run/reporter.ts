import type { Observed } from '../alerts/findings.ts';
import type { Call } from '../base/call.ts';
import { SyncError, toSyncError } from '../base/errors.ts';
import type { RunMode, RunReport } from '../base/report.ts';
import type { DraftState, State } from '../dataset/state.ts';
import type { Emitter } from '../events/emitter.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import { modeOf } from './mode.ts';
import type { Request } from './request.ts';

const MOST_WARNINGS = 20;

/** The report of a run that has done nothing yet. */
export function blankReport(
  strategy: Definition,
  request: Request,
  state: State | undefined,
  now: number,
): RunReport {
  return {
    strategy: strategy.name,
    mode: modeOf(strategy, state, request, now),
    status: 'succeeded',
    startedAt: new Date(now),
    durationMs: 0,
    ...{ requests: 0, meanRequestMs: 0, slowestRequestMs: 0, sourceTotal: undefined },
    ...{ fetched: 0, created: 0, updated: 0, unchanged: 0, deleted: 0, rejected: 0, delivered: 0 },
    version: state?.published?.changedIn ?? 0,
    warnings: [],
  };
}

/** Marks the report with why its run stopped, and gives the error that carries it. */
export function stopped(report: RunReport, thrown: unknown, signal: AbortSignal): SyncError {
  const { code, message, cause, vendorCode, status, reply } = signal.aborted
    ? toSyncError(signal.reason, 'ABORTED', 'The run was stopped by its signal')
    : toSyncError(thrown, 'STORE_FAILED', 'The run failed');
  report.status = signal.aborted && code !== 'LEASE_LOST' && code !== 'STUCK' ? 'paused' : 'failed';
  report.error = { code, message };
  return new SyncError(code, message, { cause, vendorCode, status, reply, report });
}

/** Keeps a run's report up to date, and tells listeners how far the run has got. */
export class Reporter {
  readonly report: RunReport;
  /** For the run's requests to its source and its sink. */
  readonly call: Call;
  /** Set once the run has published. */
  observed: Observed | undefined;
  readonly #events: Emitter;

  constructor(events: Emitter, report: RunReport, signal: AbortSignal) {
    this.#events = events;
    this.report = report;
    this.call = {
      signal,
      onRequest({ durationMs }) {
        report.meanRequestMs += (durationMs - report.meanRequestMs) / ++report.requests;
        report.slowestRequestMs = Math.max(report.slowestRequestMs, durationMs);
        events.emit('request', { strategy: report.strategy, durationMs });
      },
    };
  }

  started(mode: RunMode, resumed: boolean): void {
    this.report.mode = mode;
    this.#events.emit('started', { strategy: this.report.strategy, mode, resumed });
  }

  staged({ tally, sourceTotal }: DraftState): void {
    Object.assign(this.report, { fetched: tally.fetched, sourceTotal });
    this.#progress('reading');
  }

  delivered(count: number): void {
    this.report.delivered = count;
    this.#progress('delivering');
  }

  readonly warn = (message: string): void => {
    const { strategy, warnings } = this.report;
    if (warnings.includes(message) || warnings.length >= MOST_WARNINGS) return;
    warnings.push(message);
    this.#events.emit('warning', { strategy, message });
    this.#events.log('warn', `${strategy}: ${message}`);
  };

  #progress(phase: 'reading' | 'delivering'): void {
    const { strategy, mode, fetched, sourceTotal: total, delivered, requests } = this.report;
    this.#events.emit('progress', { strategy, mode, phase, fetched, total, delivered, requests });
  }
}
