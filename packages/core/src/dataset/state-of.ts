import type { Head } from '../store/store.ts';
import { fromFormat1 } from './format-1.ts';
import type { State } from './state.ts';

/** The state in a dataset's head, in today's format whichever release wrote it. */
export function stateOf(head: Head | undefined): State | undefined {
  if (head?.state === undefined) return undefined;
  const state = JSON.parse(head.state);
  return state.format ? state : fromFormat1(state);
}
