import type { Call } from '../base/call.ts';
import type { Clock } from '../base/clock.ts';
import type { Numbering } from '../dataset/state.ts';
import type { DocumentTarget } from './document-sink.ts';
import type { Case } from './posting.ts';

/** What the protocol needs of the ledger. */
export interface PostingLedger {
  numbering: Numbering;
  /** Commits the cases' entries and the numbering. */
  save(cases: readonly Case[]): Promise<void>;
  /** Like `save`, but it shows that the lease is held even when there is nothing to commit. */
  saveUnderLease(cases: readonly Case[]): Promise<void>;
  /** Those of these keys that have an entry. */
  known(keys: readonly string[]): Promise<ReadonlySet<string>>;
}

/** How one run reaches the system and the ledger. */
export interface Access {
  target: DocumentTarget;
  ledger: PostingLedger;
  call: Call;
  clock: Clock;
}
