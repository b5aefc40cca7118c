import { parseOptions } from '@sync/core';
import { z } from 'zod';
import { answerOf, type Complain } from './background.ts';
import { namespaceOption, type Settings } from './options.ts';

const listSchema = z.preprocess(
  (given) =>
    given instanceof Object && Symbol.iterator in given ? [...(given as Iterable<unknown>)] : given,
  z.array(namespaceOption),
);

interface Parts {
  /** A list that is not `fresh` may be behind what other workers know. */
  apply(namespaces: ReadonlySet<string>, fresh: boolean): Promise<void>;
  complain: Complain;
  signal: AbortSignal;
}

/** Keeps the list of tenants fresh, and has it applied each time, since Redis may have been wiped in between. */
export function keepRoster({ namespaces, refreshMs }: Settings, { apply, complain, signal }: Parts) {
  let known: ReadonlySet<string> | undefined;
  let refreshing = false;

  async function list(): Promise<boolean> {
    try {
      const answer = await answerOf('namespaces', namespaces(), signal);
      known = new Set(parseOptions('the result of namespaces()', listSchema, answer));
      return true;
    } catch (error) {
      complain('namespaces() failed, so the tenants stay as they were', error);
      return false;
    }
  }

  function refresh(): void {
    if (refreshing) return;
    refreshing = true;
    list()
      .then((fresh) => (known && !signal.aborted ? apply(known, fresh) : undefined))
      .catch((error) => complain('The schedules could not be brought up to date', error))
      .finally(() => {
        refreshing = false;
      });
  }

  const timer = setInterval(refresh, refreshMs);
  signal.addEventListener('abort', () => clearInterval(timer));
  return { refresh, size: () => known?.size ?? 0 };
}
