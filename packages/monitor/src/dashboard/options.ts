import { clientOptionsShape, functionOption, objectOption, parseOptions, type Sync } from '@sync/core';
import { z } from 'zod';
import { onErrorOption } from '../on-error.ts';
import { LANGUAGES, type Language } from '../words/index.ts';

type Awaitable<T> = T | Promise<T>;

/** Many tenants, given as `createWorker` of `@sync/bullmq` takes them. */
export interface Fleet {
  /** The tenants that may be opened. */
  namespaces(): Awaitable<Iterable<string>>;
  /** Builds a new `Sync`, which the dashboard closes after use. Bind a worker's second argument yourself. */
  createSync(namespace: string): Awaitable<Sync>;
}

/** What a request asks to see. */
export interface Access {
  /** The tenant. None for a fleet's list, which shows every tenant. */
  namespace: string | undefined;
}

/** Options of `createDashboard`. */
export interface DashboardOptions {
  /** Only `true` admits. To refuse with a challenge or a redirect, return that `Response`. A throw refuses. */
  authorize(request: Request, access: Access): Awaitable<boolean | Response>;
  /** Whether a person who is admitted may run, retry, dismiss, pause, plan and give consent. Default `false`. */
  actions?: boolean | ((request: Request, access: Access) => Awaitable<boolean>);
  /** The language until the reader picks one. Default: the browser's. */
  language?: Language;
  /** The zone of the times shown. Default: the sync's or the source's, else `Asia/Shanghai`. */
  timeZone?: string;
  /** Hears of what went wrong while answering. A page shows only a `SyncError`. */
  onError?: (error: unknown) => void;
}

const schema = z.strictObject({
  authorize: z.custom<DashboardOptions['authorize']>(
    (value) => typeof value === 'function',
    'expected a function that returns true for a request that may see ERP data',
  ),
  actions: z
    .union(
      [z.boolean(), functionOption<(request: Request, access: Access) => unknown>()],
      'expected true, false or a function',
    )
    .default(false),
  language: z.enum(LANGUAGES).optional(),
  timeZone: clientOptionsShape.timeZone.unwrap().optional(),
  onError: onErrorOption,
});

export const isFleet = (subject: Sync | Fleet): subject is Fleet => 'namespaces' in Object(subject);

export function settingsOf(subject: Sync | Fleet, options: DashboardOptions | undefined) {
  const methods = isFleet(subject) ? ['namespaces', 'createSync'] : ['status', 'runs', 'dataset'];
  const expected = 'the result of createSync(), or the functions { namespaces, createSync }';
  parseOptions('createDashboard', objectOption(methods, expected), subject);
  return parseOptions('createDashboard', schema, options ?? {});
}
