import { SyncError } from '@sync/core';
import pLimit from 'p-limit';
import type { Tenants } from './tenants.ts';
import { HEALTHS, type Verdict, verdictOf } from './verdict.ts';

/** One line of a fleet's list. With no verdict, the tenant could not be opened. */
export interface Standing {
  namespace: string;
  verdict?: Verdict;
  error?: unknown;
}

const AT_ONCE = 8;
const KEPT_MS = 30_000;
const PATIENCE_MS = 5000;

const rankOf = ({ verdict }: Standing) => (verdict ? HEALTHS.indexOf(verdict.health) : -1);

/** Gives every tenant's standing, worst first. Standings are kept a while, so that more readers cost no more. */
export function createCensus(tenants: Tenants, report: (error: unknown) => void): () => Promise<Standing[]> {
  const limit = pLimit(AT_ONCE);
  let kept = new Map<string, { until: number; standing: Promise<Standing> }>();

  async function visit(namespace: string): Promise<Standing> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      const message = `The tenant "${namespace}" gave no status in ${PATIENCE_MS} ms. Check its createSync and its store.`;
      timer = setTimeout(() => reject(new SyncError('TIMEOUT', message)), PATIENCE_MS);
    });
    try {
      const status = await Promise.race([tenants.use(namespace, (sync) => sync.status()), late]);
      return { namespace, verdict: verdictOf(status) };
    } catch (error) {
      report(error);
      return { namespace, error };
    } finally {
      clearTimeout(timer);
      // Over a store that never waits, visits would otherwise hold the host's event loop.
      await new Promise(setImmediate);
    }
  }

  function entryOf(namespace: string) {
    const known = kept.get(namespace);
    if (known && known.until > Date.now()) return known;
    const entry = { until: Number.POSITIVE_INFINITY, standing: limit(visit, namespace) };
    void entry.standing.then(() => {
      entry.until = Date.now() + KEPT_MS;
    });
    return entry;
  }

  return async () => {
    kept = new Map((await tenants.namespaces()).map((namespace) => [namespace, entryOf(namespace)]));
    const standings = await Promise.all([...kept.values()].map(({ standing }) => standing));
    return standings.sort((a, b) => rankOf(a) - rankOf(b) || (a.namespace < b.namespace ? -1 : 1));
  };
}
