import type { HeldDeletes } from '../base/alert-data.ts';
import type { State } from './state.ts';

/** The deletes that wait for consent, in the dataset or else in its destination, and since when. */
export function heldDeletes(state: State | undefined, hasSink: boolean) {
  const held = state?.published?.held ?? (hasSink ? state?.delivery?.held : undefined);
  if (!held) return undefined;
  const { count, of, keys, since, definition, serverFilter } = held;
  const cause = definition ? 'definition' : state?.published?.held ? 'records' : 'destination';
  const deletes: HeldDeletes = { count, of, keys, cause, serverFilter };
  return { deletes, since };
}
