import type { Need } from '../base/need.ts';
import type { LedgerEntry } from '../dataset/ledger.ts';
import type { DocumentOptions } from './document-sink.ts';
import type { DocumentAnswer, DocumentStatus, DocumentStep, StoredDocument } from './document-system.ts';

/** A call that changes what a document says, or whether there is one. */
export type WriteCall = 'create' | 'update' | 'withdraw';

/** The ledger's entry for the key of a document. This shape is part of the store format. */
export interface Posting extends LedgerEntry {
  origin: string;
  /**
   * The source record that maps to this key now. Absent if none does, even while the guard holds the record's delete.
   */
  holder?: string;
  /** The record that the document was last given, as JSON. */
  sent?: string;
  /** The record has changed since then at its source, and not only through new code. */
  sourceChanged?: true;
  /**
   * Its record was deleted in the run that first used a new source or upstream definition, so the deploy may be the
   * only cause.
   */
  leftInDeploy?: true;
  /** A write that may yet land: the first and last times at which it could have left, and the record that it carried. */
  intent?: { write: WriteCall; since: number; at: number; data?: string };
  /** How far the document was to go when it was made. */
  until?: DocumentOptions['until'];
  /** The furthest that it was seen to have come. Absent until it has been seen. */
  reached?: DocumentStatus;
  /** The ids of earlier documents under this number that were deleted or voided. */
  former?: string[];
  /** Creates that were refused or went unanswered. */
  failures?: number;
  /** We disabled this master. */
  disabled?: true;
  inApproval?: true;
  /** This bill is delivered, and submitted or audited, so the engine can no longer change it. */
  finished?: true;
  /** New code would change or remove it, and it is finished. */
  leftAlone?: true;
  /** A person has touched it or must, so nothing is written to it until a `retry`. */
  handedOver?: true;
  /** It gets no document but from a `retry` that names it. */
  excused?: 'baselined' | 'dismissed';
  /** For a source record that `map` left out at a baseline: it is excused only while its digest is this. */
  excusedAs?: string;
  /** A `retry` has named this key, by which a person confirms that it has no document in the system. */
  named?: true;
}

/** One key while it is being worked on. */
export interface Case {
  key: string;
  /** Its record, as JSON. Absent if it has left the dataset. */
  data: string | undefined;
  posting: Posting;
  /** The entries of its source record under other keys. */
  others: ReadonlyMap<string, Posting>;
  /** The last look-up: when it began, and what it gave. */
  look?: { at: number; found: readonly StoredDocument[] };
  /** The one of those that is ours. */
  stored?: StoredDocument;
  /** The calls made for it in this run, each with its answer, or with why there was none. */
  answers: Map<WriteCall | DocumentStep, Omit<DocumentAnswer, 'key'> & { lost?: string }>;
}

/** Where a key stands once nothing more can be done for it now. */
export type Conclusion = Pick<Posting, 'state' | 'reason' | 'need' | 'leftAlone'>;

export const needsPerson = (need: Need, reason: string): Conclusion => ({
  state: 'needs-person',
  need,
  reason,
});

/** Whether a document was made for the key, or may yet be, and we have not taken it back. */
export const hasDocument = ({ remoteId, intent, disabled }: Posting): boolean =>
  !!intent || (remoteId !== undefined && !disabled);

/** How far along a status is. */
export const rankOf = (status: DocumentStatus | undefined): number =>
  status === 'audited' ? 2 : status === 'submitted' ? 1 : 0;

/** The entry of a key whose document no longer stands, so that it may have a new one. */
export function withoutDocument(posting: Posting, gone: readonly string[]): Posting {
  const { state, version, at, origin, holder, former = [], watchUntil, named } = posting;
  return {
    state,
    version,
    at,
    origin: holder ?? origin,
    holder,
    former: [...new Set([...former, ...gone])],
    watchUntil,
    named,
  };
}
