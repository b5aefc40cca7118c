import { defineStrategy, fingerprint, parseOptions, type Source, type Strategy, SyncError } from '@sync/core';
import { z } from 'zod';
import type { Api, Job, Translation } from './apis/api.ts';
import { type K3Client, k3 } from './apis/k3.ts';
import { type KapiClient, kapi } from './apis/kapi.ts';
import { type YxcClient, yxc } from './apis/yxc.ts';
import { constant } from './document/expression.ts';
import { parseMetadata } from './document/metadata.ts';
import { located, requestOf } from './document/parameters.ts';
import { untranslatable } from './document/refuse.ts';
import { compileCondition } from './records/condition.ts';
import { flattened } from './records/flatten.ts';
import { fieldsIn, keyOf } from './records/key.ts';
import type { Row } from './records/row.ts';
import { cronsOf, scheduleOf } from './schedule.ts';

/** Options of {@link fromQeasy}. */
export interface QeasyOptions {
  /** Names the strategy and its dataset. */
  name: string;
  /** The source's metadata, parsed from its JSON. */
  source: unknown;
  /** The target's metadata. It must be the no-op, `写入空操作`. */
  target?: unknown;
  /** A client of the API that `source` names. */
  client: YxcClient | K3Client | KapiClient;
  /** The source's crontab, which the platform keeps outside the metadata. */
  crontab?: string;
  /** The strategies that this one waits for. */
  dependsOn?: readonly (Strategy | string)[];
  /** The form of a K3 query whose metadata names none. */
  formId?: string;
}

/** An imported strategy. */
export interface QeasyStrategy extends Strategy<Row> {
  /** Where it differs from the strategy on the platform. Read them once, when importing. */
  readonly notes: readonly string[];
}

type Client = YxcClient & K3Client & KapiClient;

const APIS: Api<Client>[] = [yxc, k3, kapi];

const optionsSchema = z.strictObject({
  name: z.string(),
  source: z.unknown(),
  target: z.unknown().optional(),
  client: z.unknown(),
  crontab: z.string().optional(),
  dependsOn: z.unknown().optional(),
  formId: z.string().regex(/^\w+$/, 'expected a form id, as in BD_MATERIAL').optional(),
});

/** The extra pull may look further back, which a full run covers. It may not ask for other records. */
function checkRemedy(api: Api<Client>, job: Job, query: Translation<Client>): void {
  const path = 'source.omissionRemedy.takeOverRequest';
  const overrides = located(job.metadata.omissionRemedy?.takeOverRequest ?? [], path);
  const remedy = api.translate({ ...job, parameters: [...job.parameters, ...overrides] });
  if (fingerprint(remedy.selection) !== fingerprint(query.selection)) {
    throw untranslatable(path, 'it changes more than the time window. Import it as a strategy of its own');
  }
}

function open(api: Api<Client>, query: Translation<Client>, client: Client): Source<Row> {
  if (typeof Object(client)[api.method] !== 'function') {
    throw untranslatable('source.api', `it needs a "client" from ${api.factory}()`);
  }
  try {
    return query.open(client) as Source<Row>;
  } catch (error) {
    if (!(error instanceof SyncError)) throw error;
    throw untranslatable(query.uncheckedPath ?? 'source.request', error.message.replace(/\.$/, ''));
  }
}

/**
 * Turns a query-only Qeasy strategy into one of ours. Whatever has no translation is refused with its path in the
 * metadata; no expression is ever evaluated.
 *
 * @example
 * ```ts
 * import type { KingdeeYxc } from '@sync/kingdee-yxc';
 * import { fromQeasy } from '@sync/qeasy';
 *
 * declare const yxc: KingdeeYxc;
 *
 * export const currencies = fromQeasy({
 *   name: 'currencies',
 *   client: yxc,
 *   crontab: '59 2 * * *',
 *   source: { api: '/jdy/v2/bd/currency', method: 'GET', id: 'id', number: 'number', request: [] },
 *   target: { api: '写入空操作' },
 * });
 * console.log(currencies.notes);
 * ```
 */
export function fromQeasy(options: QeasyOptions): QeasyStrategy {
  const { name, crontab, formId } = parseOptions('fromQeasy', optionsSchema, options);
  const metadata = parseMetadata(options);
  const { condition, beatFlat, omissionRemedy, number } = metadata;
  const api = APIS.find(({ pattern }) => pattern.test(metadata.api));
  if (!api)
    throw untranslatable('source.api', 'expected executeBillQuery, or a path under /jdy/v2/ or /kapi/');

  const key = fieldsIn(metadata.id, 'source.id');
  const job = { metadata, parameters: requestOf(metadata), key, formId };
  const query = api.translate(job);
  checkRemedy(api, job, query);
  const list = constant(beatFlat[0], 'source.beatFlat[0]');
  const select = compileCondition(condition, list);
  const { rename = (record) => record } = query;
  const source = open(api, query, options.client as Client);

  const strategy = defineStrategy<Row, Row>({
    name,
    ...(list
      ? { source: flattened(source, { list, key, select }) }
      : { source, map: (record) => select(rename(record)), key: (record) => keyOf(record, key) }),
    indexes: number ? fieldsIn(number, 'source.number') : [],
    dependsOn: options.dependsOn,
    schedule: scheduleOf(
      crontab === undefined ? cronsOf(metadata.crontab, 'source.crontab') : cronsOf(crontab, 'crontab'),
      cronsOf(omissionRemedy?.crontab, 'source.omissionRemedy.crontab'),
      query.window !== undefined,
    ),
    // The text of these functions is the same for every import, so it cannot show that the metadata has changed.
    version: fingerprint([key, condition, query.selection]),
  });

  const notes = [
    metadata.idCheck !== false &&
      'There is one record for each id. A changed record replaces it; a repeat is dropped.',
    query.window &&
      'The first run reads everything, and so does a full run. Records that are gone are then removed.',
    ...(query.notes ?? []),
  ];
  return Object.assign(strategy, { notes: notes.filter((note) => typeof note === 'string') });
}
