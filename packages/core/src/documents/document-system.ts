import type { Call } from '../base/call.ts';

/** How far a document has come. `reopened` is one that was un-audited, or sent back by its approver. */
export type DocumentStatus = 'saved' | 'submitted' | 'audited' | 'reopened' | 'voided';

/** A step that takes a saved document further. */
export type DocumentStep = 'submit' | 'audit';

/** A document as we would send it. */
export interface OutgoingDocument<T> {
  /** The strategy's key, which is the document's number. */
  key: string;
  record: T;
}

/** A document to look for: by its number, and also by `id` if it has one. */
export interface WantedDocument<T> extends OutgoingDocument<T> {
  id?: string;
  /**
   * A create went unanswered at this time, and the system has not yet shown that it keeps numbers. If you can, also
   * give the documents made since then under any number. Those with other content are ignored.
   */
  lostAt?: Date;
}

/** A document as the system holds it. */
export interface StoredDocument<Extra = unknown> {
  /** The key of the wanted document that this answers. */
  key: string;
  id: string;
  /** Its number there. Default: `key`. */
  number?: string;
  status: DocumentStatus;
  /** A master record that is switched off. */
  disabled?: boolean;
  /**
   * What it says, in the shape of the record, or of what `contentOf` gives. Leave out its number and what cannot be
   * read back: only fields that both sides have are compared, so a blank must be `null` or `''`.
   */
  content: object;
  /** Whatever the other calls need, such as the ids of its lines. */
  extra?: Extra;
}

/** A document that was found a moment ago, with our record of it. */
export interface KnownDocument<T, Extra = unknown> extends OutgoingDocument<T> {
  stored: StoredDocument<Extra>;
}

/** The system's answer about one document. One that has no answer may or may not have been written. */
export interface DocumentAnswer {
  key: string;
  /** From `create`: the new document's id. */
  id?: string;
  /** From `advance`: the status that the answer proves. Without it, the document is looked up again. */
  status?: DocumentStatus;
  /** The system said no, and did nothing. Give all of its messages. */
  refused?: string;
  /** With `refused`, from `advance`: an approval flow has the document, so it is only watched from now on. */
  inApproval?: boolean;
}

type Answers = Promise<readonly DocumentAnswer[]>;

/** The calls that a system which takes documents must offer. Each gets at most `batchSize` documents. */
export interface DocumentSystem<T, Extra = unknown> {
  /** Gives every match, twins and voided ones too. It must throw if it cannot tell: giving none means "absent". */
  find(documents: WantedDocument<T>[], call: Call): Promise<readonly StoredDocument<Extra>[]>;
  /**
   * Saves new documents, and never repeats a request that may have arrived. If it throws, any of them may yet land,
   * unless the error has `notCarriedOut`, or the code `AUTH_FAILED`, `PERMISSION_DENIED`, `CLOCK_SKEW`,
   * `RATE_LIMITED` or `QUOTA_EXHAUSTED`. `attempt` is new each time, for an idempotency header.
   */
  create(documents: (OutgoingDocument<T> & { attempt: string })[], call: Call): Answers;
  /** Changes documents from `previous` to `record`, and enables a disabled master. Without it, a person must. */
  update?(documents: (KnownDocument<T, Extra> & { previous: T })[], call: Call): Answers;
  /** Takes documents one step further. */
  advance?(documents: KnownDocument<T, Extra>[], step: DocumentStep, call: Call): Answers;
  /** Deletes or voids bills, from whatever status they have, or disables masters. */
  withdraw?(documents: KnownDocument<T, Extra>[], call: Call): Answers;
}
