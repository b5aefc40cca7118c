import { SyncError } from '@sync/core';
import pLimit from 'p-limit';
import { Refusal } from './refusal.ts';
import type { Tenants } from './tenants.ts';
import { HEALTHS, judge, type Verdict, verdictOf } from './verdict.ts';

/** One line of a fleet's list. With no verdict, the tenant could not be opened. */
export interface Standing {
  namespace: string;
  verdict?: Verdict;
  error?: unknown;
}

export interface Census {
  /** Worst first. Those that are still being checked are left out. */
  standings: (Standing & { checkedAt: Date })[];
  listed: number;
}

const AT_ONCE = 16;
const PAGE_WAIT_MS = 2000;
const TENANT_WAIT_MS = 10_000;
/**
 * How long a tenant's status is cached. It is short for one in trouble, since someone may be fixing it and watching.
 */
const FRESH_MS = { healthy: 30_000, pending: 30_000, warning: 5000, failing: 5000 };
/** While a tenant is checked again, its last status is shown if it is no older than this. */
const SHOWN_MS = 5 * 60_000;

const rankOf = ({ verdict }: Standing) => (verdict ? HEALTHS.indexOf(verdict.health) : -1);

/** The work's result, or nothing if it is late. The work goes on. */
function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Gives the tenants' standings. They are kept a while, so that more readers cost no more, unless one is forgotten. */
export function createCensus(tenants: Tenants, report: (error: unknown) => void) {
  const limit = pLimit(AT_ONCE);
  let kept = new Map<string, { at: number; standing?: Standing; visiting?: Promise<void> }>();

  async function visit(namespace: string): Promise<Standing> {
    // Over a store that never waits, visits would otherwise hold the host's event loop.
    await new Promise(setImmediate);
    try {
      const status = await within(
        TENANT_WAIT_MS,
        tenants.use(namespace, (sync) => sync.status()),
      );
      if (status) return { namespace, verdict: verdictOf(judge(status)) };
      throw new SyncError(
        'TIMEOUT',
        `The tenant "${namespace}" gave no status in ${TENANT_WAIT_MS} ms. Check its createSync and its store.`,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) report(error);
      return { namespace, error };
    }
  }

  function refreshed(namespace: string) {
    const entry = kept.get(namespace) ?? { at: Number.NEGATIVE_INFINITY };
    if (Date.now() - entry.at < FRESH_MS[entry.standing?.verdict?.health ?? 'pending']) return entry;
    entry.visiting ??= limit(visit, namespace).then((standing) => {
      Object.assign(entry, { at: Date.now(), standing, visiting: undefined });
    });
    return entry;
  }

  async function take(): Promise<Census> {
    const namespaces = await tenants.namespaces();
    kept = new Map(namespaces.map((namespace) => [namespace, refreshed(namespace)]));
    const entries = [...kept.values()];
    await within(PAGE_WAIT_MS, Promise.all(entries.map(({ visiting }) => visiting)));
    const standings = entries
      .flatMap(({ at, standing }) =>
        standing && Date.now() - at < SHOWN_MS ? { ...standing, checkedAt: new Date(at) } : [],
      )
      .sort((a, b) => rankOf(a) - rankOf(b) || (a.namespace < b.namespace ? -1 : 1));
    return { standings, listed: entries.length };
  }

  return { take, forget: (namespace: string) => void kept.delete(namespace) };
}
