/** Why a document needs a person. Its `reason` has the particulars, in English. */
export type Need =
  // What someone did to it in the system
  | 'removed'
  | 'disabled'
  | 'edited'
  | 'reopened'
  | 'unfinished'
  // What became of its record
  | 'record-changed'
  | 'record-left'
  | 'changed-since-dismissed'
  | 'has-another'
  // Its number
  | 'twins'
  | 'number-taken'
  | 'made-for-another'
  | 'renumbered'
  // It cannot be found
  | 'unreadable'
  | 'unanswered';
