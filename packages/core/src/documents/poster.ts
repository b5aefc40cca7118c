import { randomUUID } from 'node:crypto';
import { abortable } from '../base/abort.ts';
import { MINUTE_MS } from '../base/clock.ts';
import type { ErrorCode } from '../base/error-code.ts';
import { messageOf, SyncError, toSyncError } from '../base/errors.ts';
import type { Access } from './access.ts';
import { decide } from './decide.ts';
import { SETTLE_MS } from './document-sink.ts';
import type { DocumentAnswer, DocumentStep, StoredDocument } from './document-system.ts';
import { lookUp } from './look-up.ts';
import { type Case, type Conclusion, rankOf, type WriteCall } from './posting.ts';
import { numberOf, recognise } from './recognise.ts';

// The order of calls in a batch. A renumbered bill can be created only once the one under its old number is withdrawn.
const ORDER = ['find', 'withdraw', 'create', 'update', 'submit', 'audit'] as const;

/** Errors that mean that the server rejected the request before doing any of its work. */
const NOT_CARRIED_OUT: readonly ErrorCode[] = [
  'AUTH_FAILED',
  'PERMISSION_DENIED',
  'CLOCK_SKEW',
  'RATE_LIMITED',
  'QUOTA_EXHAUSTED',
];

const hadNoEffect = (error: unknown) =>
  error instanceof SyncError && (error.notCarriedOut || NOT_CARRIED_OUT.includes(error.code));

/** After so many calls in a row with no answer and no effect to be seen, the system is taken to be down. */
const MOST_LOST = 3;
/** One bad document can fail a whole call, so after so many failures a document is created alone. */
const FAILURES_IN_A_BATCH = 2;
const MOST_SECOND_LOOKS = 3;
const LONGEST_REASON = 4000;

/** Makes the calls that `decide` asks for, a batch at a time, and records each write before it leaves. */
export class Poster {
  readonly #access: Access;
  #lost: unknown[] = [];

  constructor(access: Access) {
    this.#access = access;
  }

  /** Takes each case as far as it can go now, and records where it stands. */
  async post(cases: readonly Case[]): Promise<void> {
    const open = new Set(cases);
    let secondLooks = 0;
    while (open.size) {
      const decisions = new Map([...open].map((item) => [item, decide(this.#access.target, item)]));
      const call = ORDER.find((name) => [...decisions.values()].includes(name));
      const blocked = call === 'create' && this.#access.ledger.numbering.blockedBy !== undefined;
      const due = [...open].filter((item) => decisions.get(item) === call);
      for (const [item, decision] of decisions) {
        if (typeof decision === 'string' && !(blocked && decision === call)) continue;
        this.#conclude(item, typeof decision === 'string' ? { state: 'pending' } : decision);
        open.delete(item);
      }
      if (blocked) continue;
      // A person may have edited a document since it was looked up, so a look-up over a minute old is repeated. The
      // limit stops an endless loop where look-ups take that long.
      const stale = due.filter(({ look }) => look && this.#access.clock.now() - look.at > MINUTE_MS);
      if (stale.length && secondLooks++ < MOST_SECOND_LOOKS) await this.#find(stale);
      else if (call === 'find') await this.#find(due);
      else if (call === 'submit' || call === 'audit') await this.#advance(due, call);
      else if (call) for (const some of this.#calls(due, call)) await this.#write(some, call);
    }
    await this.#access.ledger.save(cases);
  }

  /** Counts the cases that would be created, and records the documents that were found. It only reads the system. */
  async survey(cases: readonly Case[]): Promise<number> {
    const unseen = cases.filter((item) => decide(this.#access.target, item) === 'find');
    if (unseen.length) await this.#find(unseen);
    const absent = unseen.filter((item) => decide(this.#access.target, item) === 'create');
    await this.#access.ledger.save(cases);
    return absent.length;
  }

  #conclude({ posting, look, stored }: Case, { state, reason, need, leftAlone }: Conclusion): void {
    Object.assign(posting, { state, reason: reason?.slice(0, LONGEST_REASON), need, leftAlone });
    if (state !== 'pending') posting.named = undefined;
    if (!look) return;
    const finished =
      state === 'delivered' && this.#access.target.kind === 'bill' && rankOf(stored?.status) > 0;
    posting.finished = finished || undefined;
    if (look.at >= (posting.watchUntil ?? 0)) posting.watchUntil = undefined;
    if (state === 'delivered' && stored) this.#lost = [];
  }

  #calls(due: Case[], write: WriteCall): Case[][] {
    if (write !== 'create') return [due];
    const suspects = due.filter(({ posting }) => (posting.failures ?? 0) >= FAILURES_IN_A_BATCH);
    const others = due.filter((item) => !suspects.includes(item));
    if (!this.#access.ledger.numbering.kept) return [[(others[0] ?? suspects[0]) as Case]];
    return others.length ? [others] : suspects.map((item) => [item]);
  }

  async #find(cases: readonly Case[]): Promise<void> {
    const { numbering } = this.#access.ledger;
    const onTrial = cases.find(({ key }) => key === numbering.blockedBy);
    const creating = cases.filter(({ posting }) => posting.intent?.write === 'create');
    await lookUp(this.#access, cases, onTrial);
    if (onTrial?.look?.found.some((stored) => numberOf(stored) === onTrial.key))
      this.#access.ledger.numbering = { kept: true };
    else if (onTrial) await lookUp(this.#access, [onTrial]);

    for (const item of creating) {
      const byNumberAlone = item.posting.remoteId === undefined;
      recognise(this.#access.target, item);
      if (!item.stored) continue;
      this.#lost = [];
      if (numberOf(item.stored) !== item.key) this.#access.ledger.numbering = { blockedBy: item.key };
      else if (byNumberAlone && !this.#access.ledger.numbering.blockedBy)
        this.#access.ledger.numbering = { kept: true };
    }
  }

  async #advance(cases: readonly Case[], step: DocumentStep): Promise<void> {
    this.#checkAlive();
    const at = this.#access.clock.now();
    await this.#access.ledger.saveUnderLease(cases);
    this.#checkPrompt(at);
    await this.#send(cases, step, () =>
      this.#access.target.advance?.(cases.map(known), step, this.#access.call),
    );
    for (const item of cases) {
      const { status, refused } = item.answers.get(step) ?? {};
      if (status && refused === undefined) (item.stored as StoredDocument).status = status;
      else item.look = undefined;
    }
  }

  async #write(cases: readonly Case[], write: WriteCall): Promise<void> {
    this.#checkAlive();
    const at = this.#access.clock.now();
    for (const { posting, data } of cases) {
      Object.assign(posting, { state: 'unknown', reason: undefined, finished: undefined, named: undefined });
      posting.intent = { write, since: at, at, data };
      if (write === 'create')
        Object.assign(posting, { until: this.#access.target.until, sourceChanged: undefined });
    }
    await this.#access.ledger.save(cases);
    try {
      this.#checkPrompt(at);
      await this.#send(cases, write, () => this.#request(cases, write));
    } catch (error) {
      for (const { posting } of cases) Object.assign(posting, { state: 'pending', intent: undefined });
      await this.#access.ledger.save(cases);
      throw error;
    }
    for (const item of cases) this.#noteAnswer(item, write);
    await this.#access.ledger.save(cases);
  }

  #request(cases: readonly Case[], write: WriteCall) {
    const { create, update, withdraw } = this.#access.target;
    if (write === 'withdraw') return withdraw?.(cases.map(known), this.#access.call);
    if (write === 'update') {
      const previous = ({ posting }: Case) => JSON.parse(posting.sent as string);
      return update?.(
        cases.map((item) => ({ ...known(item), previous: previous(item) })),
        this.#access.call,
      );
    }
    const fresh = cases.map(({ key, data }) => ({
      key,
      record: JSON.parse(data as string),
      attempt: randomUUID(),
    }));
    return create(fresh, this.#access.call);
  }

  #noteAnswer(item: Case, write: WriteCall): void {
    const { key, posting, data } = item;
    const { id, refused, lost } = item.answers.get(write) ?? {};
    item.look = undefined;
    if (write === 'create' && (refused ?? lost) !== undefined) posting.failures = (posting.failures ?? 0) + 1;
    if (refused !== undefined) {
      Object.assign(posting, {
        state: 'refused',
        reason: refused.slice(0, LONGEST_REASON),
        intent: undefined,
      });
    } else if (write === 'update' && lost === undefined) {
      Object.assign(posting, { state: 'pending', sent: data, disabled: undefined, intent: undefined });
    } else if (posting.intent) {
      // The request may have queued for quota until now, so `settleMs` is counted from the answer.
      posting.intent.at = this.#access.clock.now();
      if (write !== 'create' || lost !== undefined || !id) return;
      Object.assign(posting, { remoteId: String(id), sent: data });
      if (!this.#access.ledger.numbering.kept) this.#access.ledger.numbering = { blockedBy: key };
    }
  }

  /** Makes a call that writes, and notes each document's answer. It throws only if the call surely had no effect. */
  async #send(
    cases: readonly Case[],
    call: WriteCall | DocumentStep,
    request: () => Promise<readonly DocumentAnswer[]> | undefined,
  ): Promise<void> {
    this.#access.call.signal.throwIfAborted();
    let answers = new Map<string, DocumentAnswer>();
    let lost = 'The reply did not name it.';
    try {
      answers = new Map(
        (await abortable(request(), this.#access.call.signal))?.map((answer) => [answer.key, answer]),
      );
      this.#lost = [];
    } catch (error) {
      if (hadNoEffect(error)) throw error;
      lost = messageOf(error);
      this.#lost.push(error);
    }
    for (const item of cases) item.answers.set(call, answers.get(item.key) ?? { lost });
  }

  #checkAlive(): void {
    this.#access.call.signal.throwIfAborted();
    if (this.#lost.length >= MOST_LOST)
      throw toSyncError(this.#lost.at(-1), 'SINK_FAILED', `Writing to "${this.#access.target.id}" failed`);
  }

  /**
   * Refuses to send if too long has passed since the ledger's commit proved that we hold the lease. After a freeze,
   * another process may have taken over and sent the same write.
   */
  #checkPrompt(recordedAt: number): void {
    const allowed = Math.min(MINUTE_MS, Math.max(1000, (this.#access.target.settleMs || SETTLE_MS) / 3));
    if (this.#access.clock.now() - recordedAt <= allowed) return;
    throw new SyncError(
      'TIMEOUT',
      `The store, or this process, stalled before a write to "${this.#access.target.id}", so it was not sent. The next run sends it.`,
    );
  }
}

const known = ({ key, data, posting, stored }: Case) => ({
  key,
  record: JSON.parse(data ?? (posting.sent as string)),
  stored: stored as StoredDocument,
});
