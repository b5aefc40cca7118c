import { Refusal } from '../fake/refusal.ts';
import { wallTime } from '../fake/time.ts';
import { type Biz, fromVersion, type Platform, pageOf, windowIn, withNumbers } from './platform.ts';

export const MAIN_SITE = '10001';

/** What every document of the fake has. Ids and numbers are text. */
export interface FakeJushuitanDocument {
  io_id: string;
  so_id: string | null;
  status: string;
  io_date: string;
  modified: string;
  wms_co_id: string;
  ts: string;
}

/** Documents of one kind. Every change gives a document a new `ts`, and stamps it, unless they are given. */
export interface FakeJushuitanDocuments<Document> {
  all(): Document[];
  add(fields?: Partial<Document>): Document;
  edit(ioId: string, fields: Partial<Document>): Document;
  remove(ioId: string): void;
}

/** A table of documents. `complete` gives one its own kind's fields, where it lacks them. */
export function createDocuments<Document extends FakeJushuitanDocument>(
  platform: Platform,
  complete: (fields: FakeJushuitanDocument & Partial<Document>) => Document,
): FakeJushuitanDocuments<Document> {
  const stored = new Map<string, Document>();

  function put(old: Partial<FakeJushuitanDocument>, fields?: Partial<Document>): Document {
    const stamped = { ...old, ts: platform.nextVersion(), modified: wallTime(platform.now()), ...fields };
    const document = complete({ io_date: stamped.modified, ...stamped } as FakeJushuitanDocument &
      Partial<Document>);
    stored.set(document.io_id, document);
    return document;
  }

  return {
    all: () => [...stored.values()],
    add: (fields) =>
      put({ io_id: platform.nextId(), so_id: null, status: 'Confirmed', wms_co_id: MAIN_SITE }, fields),
    edit(ioId, fields) {
      const document = stored.get(ioId);
      if (!document) throw new RangeError(`There is no document ${ioId}.`);
      return put(document, fields);
    },
    remove: (ioId) => void stored.delete(ioId),
  };
}

/** What one kind's query takes. */
export interface DocumentQuery {
  /** The `date_type` that filters by `io_date`. */
  byDate: number;
  /** Filters such as `io_ids`, and how many ids each takes. */
  idFilters: readonly string[];
  mostIds: number;
}

/** The page of `documents` that a query asks for. */
export function queryDocuments<Document extends FakeJushuitanDocument>(
  platform: Platform,
  biz: Biz,
  documents: Document[],
  { byDate, idFilters, mostIds }: DocumentQuery,
  view = (document: Document): object => document,
) {
  const within = windowIn(platform, biz);
  const tests: ((document: Document) => boolean)[] = [];
  if (within) tests.push(({ io_date, modified }) => within(biz.date_type === byDate ? io_date : modified));
  if (biz.start_ts !== undefined) {
    if (within) throw new Refusal(130, 'start_ts 不能与时间条件同时使用');
    tests.push(fromVersion(platform, biz.start_ts));
  }
  for (const filter of idFilters) {
    const ids = biz[filter];
    if (ids === undefined) continue;
    if (!Array.isArray(ids) || ids.length > mostIds)
      throw new Refusal(140, `${filter} 应为最多 ${mostIds} 项的数组`);
    tests.push((document) => ids.map(String).includes(Object(document)[filter.slice(0, -1)]));
  }
  if (!tests.length) throw new Refusal(130, '查询条件不能为空');
  const rows = documents
    .filter((document) => tests.every((test) => test(document)))
    .sort((a, b) => Number(BigInt(a.ts) - BigInt(b.ts)));
  return pageOf(platform, biz, rows, 50, (row) => withNumbers(platform, view(row)));
}

/** The documents in the status that a query names. What it gives if it names none is not known. */
export function inStatus<Document extends { status: string }>(
  { quirks }: Platform,
  biz: Biz,
  documents: Document[],
): Document[] {
  const wanted = biz.status ?? (quirks.unnamedStatuses === 'confirmed' ? 'Confirmed' : undefined);
  return documents.filter(({ status }) => wanted === undefined || status === wanted);
}
