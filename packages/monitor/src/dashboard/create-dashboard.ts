import { type Sync, SyncError } from '@sync/core';
import { type Context, Hono } from 'hono';
import { accepts } from 'hono/accepts';
import { createActions } from './actions.ts';
import { addressOf } from './address.ts';
import { STAMP } from './assets/script.ts';
import { createCensus } from './census.ts';
import { guardHeaders, isFromOurPage } from './guard.ts';
import { type DashboardOptions, type Fleet, isFleet, settingsOf } from './options.ts';
import { errorPage } from './pages/error.ts';
import { exportSetAside } from './pages/export.ts';
import { fleetPage } from './pages/fleet.ts';
import { frame } from './pages/frame.ts';
import { tenantPage } from './pages/tenant.ts';
import { Refusal } from './refusal.ts';
import { tenantsOf } from './tenants.ts';
import { type Reader, viewOf } from './view.ts';

/** A fetch handler. It answers under whatever path it is mounted. */
export interface Dashboard {
  (request: Request): Promise<Response>;
  /** Closes a fleet's syncs that are in use, which stops their runs at a checkpoint. Never the host's own sync. */
  close(): Promise<void>;
}

type Env = { Variables: { reader: Reader; namespace: string | undefined } };

// Not `instanceof`: Node adapters replace the global class.
const isResponse = (answer: unknown): answer is Response =>
  Object.prototype.toString.call(answer) === '[object Response]';

const browserLanguage = (c: Context) =>
  accepts(c, {
    header: 'Accept-Language',
    supports: [],
    default: 'en',
    match: (wanted) =>
      wanted
        .toSorted((a, b) => b.q - a.q)
        .find(({ type, q }) => q > 0 && /^(en|zh)\b/i.test(type))
        ?.type.toLowerCase() ?? 'en',
  }).startsWith('zh')
    ? 'zh'
    : 'en';

/**
 * Pages that show whether a sync's data, or a fleet's, is fresh and whole, and what happened to each record. They show
 * ERP data, so `authorize` is required.
 *
 * @example
 * ```ts
 * import { createSync, memoryStore } from '@sync/core';
 * import { createDashboard } from '@sync/monitor';
 *
 * const sync = createSync({ store: memoryStore(), strategies: [] });
 * const dashboard = createDashboard(sync, { authorize: (request) => request.headers.get('x-role') === 'staff' });
 * const page = await dashboard(new Request('http://localhost/', { headers: { 'x-role': 'staff' } }));
 * console.log(page.status);
 * ```
 */
export function createDashboard(subject: Sync | Fleet, options: DashboardOptions): Dashboard {
  const { authorize, actions, language, timeZone, onError: report } = settingsOf(subject, options);
  const inFleet = isFleet(subject);
  const tenants = tenantsOf(subject, report);
  const census = createCensus(tenants, report);
  const acts = createActions(tenants, report, census.forget);
  const headers = Object.entries(guardHeaders());
  const ask = (question: () => unknown) => Promise.resolve().then(question).catch(report);
  const app = new Hono<Env>();

  function fail(error: unknown, c: Context<Env>) {
    const status = error instanceof Refusal ? error.status : 500;
    if (status === 500) report(error);
    return c.html(frame(errorPage(viewOf(c.var.reader), error)), status);
  }

  // Hono hands only an Error to `onError`, and the host's functions may throw anything.
  app.use((c, next) => next().catch((error) => fail(error, c)));

  app.use(async (c, next) => {
    for (const [name, value] of headers) c.header(name, value);
    const query = c.req.query();
    const address = addressOf(query);
    const reader = {
      address: address ?? {},
      language: address?.lang ?? language ?? browserLanguage(c),
      timeZone,
      inFleet,
      mayAct: false,
      stamp: c.req.header(STAMP),
    };
    const namespace = inFleet ? query.tenant : subject.namespace;
    c.set('reader', reader);
    c.set('namespace', namespace);

    const answer = await ask(() => authorize(c.req.raw, { namespace }));
    if (isResponse(answer)) return answer;
    if (answer !== true) throw new Refusal('forbidden');
    if (!address) throw new Refusal('malformed');
    if (namespace !== undefined && !(await tenants.namespaces()).includes(namespace)) {
      throw new Refusal('notFound');
    }
    reader.mayAct =
      typeof actions === 'boolean' ? actions : (await ask(() => actions(c.req.raw, { namespace }))) === true;
    return next();
  });

  app.get('*', async (c) => {
    const { reader, namespace } = c.var;
    if (namespace === undefined) return c.html(frame(fleetPage(viewOf(reader), await census.take())));
    // The list must not show a tenant as it was before the reader looked into it.
    census.forget(namespace);
    if (reader.address.export) {
      const { body, headers } = await exportSetAside(tenants, namespace, reader, report);
      return c.body(body, 200, headers);
    }
    const planOf = (strategy: string) => acts.planOf(namespace, strategy);
    const page = await tenants.use(namespace, (sync) =>
      tenantPage(sync, reader, planOf).catch((error) => {
        // The position is the only part of an address that the sync gets unchecked.
        const mistyped =
          reader.address.after !== undefined && error instanceof SyncError && error.code === 'INVALID_OPTION';
        throw mistyped ? new Refusal('malformed') : error;
      }),
    );
    return c.html(frame(page));
  });

  app.post('*', async (c) => {
    const { reader, namespace } = c.var;
    if (!reader.mayAct) throw new Refusal('readOnly');
    if (!isFromOurPage(c)) throw new Refusal('crossSite');
    if (namespace === undefined) throw new Refusal('malformed');
    await acts.start(namespace, reader.address);
    return c.body(null, 202);
  });

  app.all('*', (c) => {
    c.header('Allow', 'GET, HEAD, POST');
    throw new Refusal('method');
  });

  app.onError(fail);

  return Object.assign(async (request: Request) => app.fetch(request), { close: tenants.close });
}
