import type { Field } from '../base/field.ts';
import type { Json } from '../base/json.ts';
import type { RunMode } from '../base/report.ts';
import type { Head } from '../store/store.ts';

// These shapes are part of the store format: what one release wrote, every later one must read.

/** How many live entries a dataset has, by kind. */
export interface Sizes {
  records: number;
  origins: number;
  owners: number;
  /** Source records that are set aside. */
  problems: number;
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
  /** The last full read that was published, and the definition that it was made with. */
  baseline?: { source: string; code: string; fetched: number; sourceTotal?: number };
  /** The last full read that came to its end, even if its deletes were refused. */
  lastFull?: { startedAt: number; endedAt: number; refusedWith?: string };
}

/** What a draft has done so far. */
export interface Tally {
  fetched: number;
  created: number;
  updated: number;
  unchanged: number;
  deleted: number;
  newProblems: number;
  /** Records removed because the source lacked them. */
  swept: number;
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
  /** How many entries the `seen` shelf has. */
  journal: number;
  /** Whether any entry was written. If none was, publishing makes no new version. */
  written: boolean;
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

/** How far the sink has got. */
export interface Delivery {
  sink: string;
  /** It has every change up to this version, and later ones up to the slice position `after`. */
  since: number;
  after?: string;
  /** Deletes up to this version are of records that it never had. */
  attachedAt: number;
  /** Changes that it has refused. */
  refusals: number;
}

/** Everything that the engine keeps about a dataset besides its entries. */
export interface State {
  /** Survives a rename, and tells a dataset from one that was dropped and made again. */
  uid: string;
  published?: Published;
  draft?: DraftState;
  delivery?: Delivery;
  /** A digest of the fields that the store's view shows. */
  exposed?: string;
  /** Changes after this version are all kept. */
  horizon: number;
  /** About one a day: what was published then. They turn an age into a version to prune to. */
  marks: { at: number; version: number; changedIn: number }[];
}

export const stateOf = (head: Head | undefined): State | undefined =>
  head?.state === undefined ? undefined : JSON.parse(head.state);
