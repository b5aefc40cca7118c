import type { Note, Problem } from '../dataset/bookkeeping.ts';

interface Base {
  origin: string;
  /** This run has read the record from the source for the first time. */
  first?: boolean;
}

/** What a note keeps of how the record was mapped. */
export type Trail = Pick<Note, 'raw' | 'uses' | 'listed'>;

/** What a run has learnt about one source record. */
export type Outcome = Base &
  (
    | { kind: 'mapped'; key: string; data: string; terms: string[]; trail?: Trail }
    | { kind: 'left-out'; trail?: Trail }
    | { kind: 'refused'; problem: Omit<Problem, 'since'>; trail?: Trail }
    /** It is listed as it was, so it was not read in full. */
    | { kind: 'same' }
    | { kind: 'gone' }
  );
