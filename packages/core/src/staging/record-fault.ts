import type { ErrorCode } from '../base/error-code.ts';
import { SyncError } from '../base/errors.ts';
import type { Problem } from '../dataset/bookkeeping.ts';

/** Sets a record aside, with facts from which a page can say why in any language. */
export class RecordFault extends SyncError {
  readonly facts: Pick<Problem, 'missing' | 'fields'>;

  constructor(code: ErrorCode, message: string, facts: RecordFault['facts']) {
    super(code, message);
    this.facts = facts;
  }
}
