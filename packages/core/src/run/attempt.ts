import type { Observed } from '../alerts/findings.ts';
import type { Call } from '../base/call.ts';
import { messageOf, SyncError } from '../base/errors.ts';
import type { RunReport } from '../base/report.ts';
import { driftBetween } from '../dataset/fields.ts';
import { memoOf, updateMemo } from '../dataset/memo.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import type { DraftState, Published } from '../dataset/state.ts';
import { Writer } from '../dataset/writer.ts';
import { Courier, type DeliveryTally } from '../delivery/deliver.ts';
import { isDerived } from '../derived/derived-source.ts';
import type { Sink } from '../sink/sink.ts';
import type { Head } from '../store/store.ts';
import { announce, type Host, type Node } from './host.ts';
import type { Hold } from './lease.ts';
import { planDraft, type Request } from './plan.ts';
import { pull } from './pull.ts';
import { expose, prune } from './upkeep.ts';

/** One go at a run, under the lease: pull, publish, tidy up, deliver. It keeps its report up to date as it goes. */
export class Attempt {
  /** Set once it has published. */
  observed: Observed | undefined;
  readonly #host: Host;
  readonly #node: Node;
  readonly #head: Head;
  readonly #report: RunReport;
  readonly #writer: Writer;
  readonly #call: Call;

  constructor(host: Host, node: Node, hold: Hold, head: Head, report: RunReport) {
    this.#host = host;
    this.#node = node;
    this.#head = head;
    this.#report = report;
    this.#writer = new Writer(node.stored, hold.lease, head, host.clock);
    this.#call = {
      signal: hold.scope.signal,
      onRequest({ durationMs }) {
        report.meanRequestMs += (durationMs - report.meanRequestMs) / ++report.requests;
        report.slowestRequestMs = Math.max(report.slowestRequestMs, durationMs);
        host.events.emit('request', { strategy: node.name, durationMs });
      },
    };
  }

  async run(request: Request, dependencies: readonly Snapshot[]): Promise<void> {
    const { clock, events } = this.#host;
    const { strategy, name } = this.#node;
    const writer = this.#writer;
    const before = writer.state.published;
    const draft = planDraft(strategy, writer.state, dependencies, request, clock.now());
    this.#report.mode = draft.mode;
    events.emit('started', { strategy: name, mode: draft.mode, resumed: draft === writer.state.draft });

    const context = {
      ...this.#call,
      clock,
      startedAt: draft.startedAt,
      warn: (text: string) => this.#warn(text),
    };
    const onProgress = () => {
      Object.assign(this.#report, { fetched: draft.tally.fetched, sourceTotal: draft.sourceTotal });
      this.#progress('reading');
    };
    await pull({ strategy, dependencies, request, writer, context, onProgress }, draft);
    const observed = this.#published(draft, before);
    await this.#upkeep();
    if (strategy.sink) await this.#deliver(strategy.sink, request, observed, !before);
  }

  #published({ tally, sizes, absent, sourceTotal }: DraftState, before: Published | undefined): Observed {
    const { name, strategy } = this.#node;
    const { uid } = this.#writer.state;
    const published = this.#writer.state.published as Published;
    const { fetched, created, updated, unchanged, deleted } = tally;
    const version = published.changedIn;
    Object.assign(this.#report, {
      fetched,
      created,
      updated,
      unchanged,
      deleted,
      sourceTotal,
      version,
      rejected: sizes.problems,
    });

    const drift = before?.sizes.records ? driftBetween(before.fields, published.fields) : undefined;
    const derived = isDerived(strategy.source);
    this.observed = {
      count: sizes.records,
      newlyRejected: tally.newProblems,
      moves: tally.moves,
      drift,
      absent,
      derived,
    };
    if (drift) this.#host.events.emit('drift', { strategy: name, ...drift });
    if (version !== before?.changedIn) announce(this.#host, this.#node, uid, published);
    return this.observed;
  }

  /** The records are safe without these, so a failure is only a warning, and the next run tries again. */
  async #upkeep(): Promise<void> {
    const writer = this.#writer;
    const needed = [...this.#node.pins].map(({ version }) => version);
    // A resend that is due must still find the deletes that it is to send again.
    if (this.#node.strategy.sink && writer.state.delivery)
      needed.push(writer.state.delivery.since, memoOf(this.#head).resend?.since ?? writer.version);
    await expose(writer).catch((error) =>
      this.#warn(`The SQL view could not be updated: ${messageOf(error)}`),
    );
    await prune(writer, this.#host.historyMs, needed).catch((error) =>
      this.#warn(`Old versions could not be pruned: ${messageOf(error)}`),
    );
  }

  async #deliver(sink: Sink<unknown>, request: Request, observed: Observed, first: boolean): Promise<void> {
    const writer = this.#writer;
    const { stored, name } = this.#node;
    const { resend } = memoOf(this.#head);
    const tally: DeliveryTally = { delivered: 0, newRefusals: 0 };
    const context = {
      ...this.#call,
      namespace: this.#host.namespace,
      strategy: name,
      fields: writer.state.published?.fields ?? [],
    };
    const courier = new Courier(writer, context, tally, () => {
      this.#report.delivered = tally.delivered;
      this.#progress('delivering');
    });
    try {
      if (request.resend) await courier.rewind(0);
      if (resend) {
        await courier.rewind(resend.since);
        await updateMemo(stored, (memo) => {
          if (memo.resend?.id === resend.id) memo.resend = undefined;
        });
      }
      await courier.deliver(sink);
    } catch (error) {
      if (tally.unrecorded !== undefined) await this.#ownUp(tally.unrecorded - 1).catch(() => {});
      throw error;
    } finally {
      this.#report.rejected += writer.state.delivery?.refusals ?? 0;
      observed.newlyRejected += tally.newRefusals;
    }
    if (first && tally.delivered === 0 && tally.newRefusals > 0) {
      throw new SyncError(
        'ALL_REJECTED',
        `The sink "${sink.id}" refused every record of the first run of "${name}". Correct "map" or the destination. One reason: ${tally.reason}`,
      );
    }
  }

  /** A sink has no fence. If the lease was lost during a write, that write may have undone a newer one. */
  async #ownUp(since: number): Promise<void> {
    const { clock, leaseMs } = this.#host;
    // Only a renewal shows that it was not.
    const [renewal] = await Promise.allSettled([this.#writer.lease.renew(clock.now() + leaseMs)]);
    if (renewal.status === 'fulfilled') return;
    await updateMemo(this.#node.stored, (memo) => {
      memo.resend = { since: Math.min(since, memo.resend?.since ?? since), id: crypto.randomUUID() };
    });
  }

  #progress(phase: 'reading' | 'delivering'): void {
    const { strategy, mode, fetched, sourceTotal: total, delivered, requests } = this.#report;
    this.#host.events.emit('progress', { strategy, mode, phase, fetched, total, delivered, requests });
  }

  #warn(message: string): void {
    const { strategy, warnings } = this.#report;
    if (warnings.includes(message) || warnings.length >= 20) return;
    warnings.push(message);
    this.#host.events.emit('warning', { strategy, message });
    this.#host.events.log('warn', `${strategy}: ${message}`);
  }
}
