import type { Params } from '../gateway/signature.ts';
import type { Fields } from '../records/fields.ts';
import type { Row } from '../records/row.ts';

/** What is known about one list of the API. */
export interface Entity {
  path: string;
  /** The fields of a list row. */
  fields: Fields;
  /** What the detail adds. Without it there is no detail call. */
  detail?: Fields;
  /** The fields of a bill's lines, which its detail has in `material_entity`. */
  lines?: Fields;
  /** Its records are of little use without their detail, which is therefore read by default. */
  needsDetail?: boolean;
  /** Whether a row's detail may still change while the row does not. */
  isOpen?(row: Row): boolean;
  /** Labels that differ here from the usual ones. */
  labels?: Readonly<Record<string, string>>;
  /** Default `id`. */
  key?: readonly string[];
  /** Further parts of the key, for the rows that have a value in any of them. */
  keyExtension?: readonly string[];
  /**
   * Where `is_active` comes from:
   * - `row`: the row's `enable`. The list has no such filter.
   * - `filter`: the same, but disabled rows are listed only for `enable=-1`.
   * - `two-lists`: rows do not say, so `enable=1` and `enable=0` are read in turn.
   * - `untold`: nowhere. Disabled rows are listed for `enable=-1`, and look like the others.
   */
  status?: 'row' | 'filter' | 'two-lists' | 'untold';
  /** Its filter on modify time cannot be relied on, so it is always read whole. */
  alwaysFull?: boolean;
  /** Sent with every request for the list. */
  params?: Params;
}
