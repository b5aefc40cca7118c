import { randomBytes } from 'node:crypto';
import type { Clock } from '../base/clock.ts';
import { type Linger, lingering } from '../base/linger.ts';
import type { Commit, DatasetReader, Head, Lease, Write } from '../store/store.ts';
import type { State } from './state.ts';
import { stateOf } from './state-of.ts';

const MOST_GATHERED = { batches: 20, writes: 1000, characters: 2_000_000 };

function isFull(batches: readonly Commit[], mostWrites = MOST_GATHERED.writes): boolean {
  let [count, characters] = [0, 0];
  for (const { writes } of batches) {
    count += writes.length;
    for (const write of writes) if (write.op === 'put') characters += write.data.length;
  }
  return (
    batches.length >= MOST_GATHERED.batches || count >= mostWrites || characters >= MOST_GATHERED.characters
  );
}

/** The lease holder's view of a dataset. Commits go out one at a time, while the run gets on with its next batch. */
export class Writer {
  readonly lease: Lease;
  readonly stored: DatasetReader;
  readonly clock: Clock;
  /** The published version. */
  version: number;
  state: State;
  /** Rises whenever the run turns to the store, which shows that it is not stuck. */
  activity = 0;
  #inFlight: Promise<void> = Promise.resolve();
  /** The batches that will go out as one commit once the one `ahead` has ended. */
  #gathered: { batches: Commit[]; ahead: Promise<void>; linger?: Linger } | undefined;

  constructor(stored: DatasetReader, lease: Lease, head: Head, clock: Clock) {
    this.stored = stored;
    this.lease = lease;
    this.clock = clock;
    this.version = head.version;
    this.state = stateOf(head) ?? {
      format: 2,
      uid: randomBytes(8).toString('base64url'),
      horizon: 0,
      marks: [],
    };
  }

  /** Waits for the last commit. Once one has failed, so does every later call: nothing may build on a gap. */
  settled(): Promise<void> {
    this.activity++;
    this.#gathered?.linger?.end();
    return this.#inFlight;
  }

  /** Starts a commit of `writes` with the state as it is now, and does not wait for it. */
  async send(writes: readonly Write[], state = this.state, publish = false): Promise<void> {
    const commit = this.#commitOf(writes, state, publish);
    await this.settled();
    this.#track(this.lease.commit(commit));
  }

  /**
   * Like {@link send}, for writes to keys that are new. Batches that come while the store is busy share a commit.
   * If `canWait`, the commit is put off briefly even when the store is free, so that more batches can join it.
   */
  async gather(writes: readonly Write[], canWait: boolean): Promise<void> {
    this.activity++;
    const batch = this.#commitOf(writes, this.state, false);
    this.#gathered ??= this.#nextCommit(canWait ? lingering(this.clock) : undefined);
    const { batches, ahead, linger } = this.#gathered;
    batches.push(batch);
    const full = isFull(batches, this.lease.commitSize);
    if (full || !canWait) linger?.end();
    // While there is room it does not wait, but it still fails if the commit ahead has.
    await (full ? ahead : Promise.race([ahead, undefined]));
  }

  /** Commits a change of state, and takes it on only once the store has it. */
  async save(change: Partial<State>, writes: readonly Write[] = [], publish = false): Promise<void> {
    const state = { ...this.state, ...change };
    await this.send(writes, state, publish);
    await this.#inFlight;
    this.state = state;
    if (publish) this.version++;
  }

  /** Throws the draft away. Its checkpoint goes first: after a crash in between, a run must not resume half a draft. */
  async discardDraft(change: Partial<State> = {}): Promise<void> {
    if (this.state.draft || this.state.allRefused)
      await this.save({ ...change, draft: undefined, allRefused: undefined });
    await this.lease.rollback();
  }

  #commitOf(writes: readonly Write[], state: State, publish: boolean): Commit {
    return { writes, state: JSON.stringify(state), publish, now: this.clock.now() };
  }

  #nextCommit(linger: Linger | undefined) {
    const batches: Commit[] = [];
    const ahead = this.#inFlight;
    this.#track(
      ahead.then(async () => {
        if (linger) await linger.over;
        this.#gathered = undefined;
        const writes = batches.flatMap(({ writes }) => writes);
        // After a publish, a key that is new may have a tombstone.
        return this.lease.commit({ ...(batches.at(-1) as Commit), writes, onlyNewKeys: this.version === 0 });
      }),
    );
    return { batches, ahead, linger };
  }

  #track(commit: Promise<void>): void {
    this.#inFlight = commit;
    commit.catch(() => {});
  }
}
