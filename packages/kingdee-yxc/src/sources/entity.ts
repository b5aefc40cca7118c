import type { Params } from '../gateway/signature.ts';
import type { YxcFields } from '../records/fields.ts';

/** What is known about one list of the API. */
export interface Entity {
  path: string;
  /** The fields of a list row. */
  fields: YxcFields;
  /** What the detail adds. Without it there is no detail call. */
  detail?: YxcFields;
  /** The fields of a bill's lines, which its detail has in `material_entity`. */
  lines?: YxcFields;
  /** Default `id`. */
  key?: readonly string[];
  /**
   * Where `is_active` comes from:
   * - `row`: the row's `enable`. The list has no such filter.
   * - `filter`: the same, but disabled rows are listed only for `enable=-1`.
   * - `two-lists`: rows do not say, so `enable=1` and `enable=0` are read in turn.
   */
  status?: 'row' | 'filter' | 'two-lists';
  /** Its filter on modify time cannot be relied on, so it is always read whole. */
  alwaysFull?: boolean;
  /** Sent with every request for the list. */
  params?: Params;
}
