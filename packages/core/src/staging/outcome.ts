import type { Note, Problem } from '../dataset/bookkeeping.ts';

interface Base {
  origin: string;
  /** This run has read the record from the source for the first time. */
  first?: boolean;
  /**
   * Why a delete that this causes does not count towards a mass delete: an incremental read gave it, or it had consent
   * upstream.
   */
  exempt?: 'incremental' | 'consented';
}

/** What a note keeps of how the record was mapped. */
export type Trail = Pick<Note, 'raw' | 'uses' | 'listed' | 'completedOn' | 'digest' | 'read'>;

/** What a run has learnt about one source record. */
export type Outcome = Base &
  (
    | { kind: 'mapped'; key: string; data: string; terms: string[]; trail?: Trail }
    | { kind: 'left-out'; trail?: Trail }
    | { kind: 'refused'; problem: Omit<Problem, 'since'>; trail?: Trail }
    /** It is still in the source, and was not read in full. */
    | { kind: 'same' }
    | { kind: 'gone' }
    /** The guard allows the delete of this key, which the source record has given up. */
    | { kind: 'released'; key: string }
  );
