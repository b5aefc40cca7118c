import type { Field } from '../base/field.ts';
import type { Json } from '../base/json.ts';
import type { RunMode } from '../base/report.ts';

// These shapes are part of the store format: what one release wrote, every later one must read.

/** How many live entries a dataset has, by kind. */
export interface Sizes {
  records: number;
  origins: number;
  owners: number;
  /** Source records that are set aside. */
  problems: number;
  /** Records that are to be deleted if the guard lets them. */
  leaving: number;
}

/** A mass delete that waits for consent. */
export interface Held {
  count: number;
  /** How many there are before it. */
  of: number;
  /** A few of their keys. */
  keys: string[];
  since: number;
  /** The definition that would cause it, if that or an upstream's is a new one. Nothing that it made has been published. */
  definition?: string;
  /** The server's new filter, if that may be what hides the records. */
  serverFilter?: string;
}

/** What the last publish left. */
export interface Published {
  at: number;
  /** The last version that changed a record. It is the version that users see. */
  changedIn: number;
  changedAt: number;
  /** The last version in which a full run or a re-mapping changed records, here or upstream. */
  bulkIn?: number;
  /** The last version whose mass delete had consent, here or upstream. */
  consentedIn?: number;
  /** The last version that deleted a record, or retired a value that the sink knows records by. */
  deletedIn?: number;
  /** The source, or the one at the top of its upstreams, has been read up to this time. */
  readAt?: number;
  /** The name of a direct or indirect upstream that has records set aside, so that records may be missing here. */
  gapAbove?: string;
  /** A digest of all that decides which source records it gets: its source, and its upstreams' definitions. */
  lineage?: string;
  held?: Held;
  /** Deletes are held, here or in an upstream. */
  holding?: true;
  /**
   * The first version that added keys while deletes were held. After a change of `key` they may be the same destination
   * rows as the held ones, so they may need sending again after those deletes.
   */
  successorsIn?: number;
  sizes: Sizes;
  fields: Field[];
  /** A digest of the declared types that the last full run applied. */
  typing?: string;
  /** The fields that every record has terms for. */
  indexes: string[];
  /** The version of each dependency that the records reflect, by its uid. */
  consumed: Record<string, number>;
  /** The uids of the dependencies that `map` has looked up. */
  lookedUp: string[];
  cursor?: Json;
  /** The server's filter in the last full read whose deletes were not held. */
  serverFilter?: string;
  /** The last full read that was published, and the definition that it was made with. */
  baseline?: { source: string; code: string; fetched: number; sourceTotal?: number };
  /** The last full read that came to its end, even if its deletes were held. */
  lastFull?: { startedAt: number; endedAt: number };
}

/** What a draft has done so far. */
export interface Tally {
  fetched: number;
  created: number;
  updated: number;
  unchanged: number;
  deleted: number;
  newProblems: number;
  /** Published records and origins that the read has met. If it met them all, none is missing. */
  metRecords: number;
  metOrigins: number;
  /** Times that the source's rows moved during the read. */
  moves: number;
}

/** A run that has not published yet. It is saved with each batch, so that another attempt can go on from it. */
export interface DraftState {
  mode: RunMode;
  /** A digest of the definition and the range. Only the same work can resume it. */
  work: string;
  startedAt: number;
  checkpoint?: { at: number; value: Json };
  cursor?: Json;
  sourceTotal?: number;
  serverFilter?: string;
  /** How often its read has begun again, because it was resumed and fell short of the total. */
  restarts?: number;
  /** How many entries the `seen` shelf has. */
  journal: number;
  /** Whether any entry was written. If none was, publishing makes no new version. */
  written: boolean;
  /** Whether something other than an incremental read has changed a record. */
  bulk?: boolean;
  /** Whether it deletes records with consent, given here or upstream. */
  consented?: boolean;
  tally: Tally;
  sizes: Sizes;
  fields: Field[];
  /** A digest of the declared types that it applies. */
  typing?: string;
  /** Declared fields that no record has had. */
  absent: string[];
  /** The oldest version of each dependency that a record may reflect, by its uid. */
  consumed: Record<string, number>;
  lookedUp: string[];
}

/** Every change up to version `since` has been sent, and later ones up to the slice position `after`. */
export interface Position {
  since: number;
  after?: string;
}

/** Where a record stands with its destination. */
export type DeliveryState =
  | 'pending'
  | 'delivered'
  | 'baselined'
  | 'refused'
  | 'dismissed'
  | 'unknown'
  | 'awaiting-approval'
  | 'needs-person';

/** What is known of whether the system keeps our numbers. Until it is known to, documents are created one by one. */
export interface Numbering {
  kept?: true;
  /** The key of a document that was created and not found by its number. Nothing is created meanwhile. */
  blockedBy?: string;
}

/** How far a document sink has got. The ledger holds the rest. */
export interface DocumentProgress extends Pick<Published, 'lineage'> {
  /** The id of the sink whose entries the ledger holds, and its `book`. */
  sink?: string;
  book?: string;
  /** The ledger knows of every change up to this version, which was made by this `lineage` and this code. */
  takenIn: number;
  code?: string;
  /** A baseline published this version, and the ledger does not show all of it yet. */
  baselineIn?: number;
  /** The `archive` shelf may hold entries that belong in the ledger. */
  archived?: true;
  /** How far each sink that was replaced had got, by a digest of its id. */
  former?: Record<string, DocumentProgress>;
  numbering?: Numbering;
  /**
   * When unfinished documents were last worked on. Each run retries only some, so `turns` says, by state, where the
   * next one goes on.
   */
  workedAt?: number;
  turns?: Record<string, string | undefined>;
  /** The latest time until which any document is checked for a late duplicate. */
  watchUntil?: number;
}

/** How far the sink has got. */
export interface Delivery {
  /** The sink ids that are known to name this destination, the newest last. */
  ids: string[];
  /** The destination's own name for itself. */
  place?: string;
  /** The name under which this dataset is listed among those that write to the destination: see `co-writers.ts`. */
  registered?: string;
  retired: Position;
  deletes: Position;
  upserts: Position;
  /**
   * The sink was attached at this version. It never had records that were deleted earlier, so those deletes are not
   * sent.
   */
  attachedAt: number;
  /**
   * The last few destinations before this one. If the strategy returns to one, that gets the deletes that it has
   * missed.
   */
  former?: Pick<Delivery, 'ids' | 'place' | 'attachedAt' | 'baseline'>[];
  /** Versions above `after`, up to `upTo`, count as delivered and were never sent. */
  baseline?: { after: number; upTo: number; at: number };
  /** What is to be sent comes from a first delivery, a resend or a re-mapping, and may need `allowMassWrite`. */
  unasked?: true;
  documents?: DocumentProgress;
  /** The ledger's entries, by state. */
  counts: { [State in DeliveryState]?: number };
  /** The ledger is still on the shelf where format 1 kept its refusals. */
  onOldShelf?: true;
  /** When refusals were last tried again, and the slice position of those whose turn is next. */
  retry?: { at: number; after?: string };
  /** What a destination that is written whole held afterwards. */
  checksum?: string;
  /** Rows in the destination that belong to no record, and are too many to delete without consent. */
  held?: Held;
}

/** Everything that the engine keeps about a dataset besides its entries. */
export interface State {
  format: 2;
  /** Survives a rename, and tells a dataset from one that was dropped and made again. */
  uid: string;
  published?: Published;
  draft?: DraftState;
  /** A run refused all of this many records. Its draft's entries stay until the next run, to say why. */
  allRefused?: number;
  delivery?: Delivery;
  /** A digest of the fields that the store's view shows. */
  exposed?: string;
  /** Changes after this version are all kept. */
  horizon: number;
  /**
   * The published version, noted about once a day, so that "older than `historyMs`" can be turned into a version to
   * prune to.
   */
  marks: { at: number; version: number; changedIn: number }[];
}
