import pLimit from 'p-limit';
import { SyncError } from '../../base/errors.ts';
import { fingerprint } from '../../idempotency/fingerprint.ts';
import { usableKey } from '../../idempotency/key.ts';
import type { ReadContext } from '../../source/source.ts';
import { countFetch } from '../count-fetch.ts';
import type { Part } from '../read-parts.ts';
import { NumberedList } from './list/numbered-list.ts';
import type { PagedSettings } from './options.ts';

/** Opens the lists of one read, which share one limit on requests in flight. */
export function listOpener<Row, Window, List, T>(
  settings: PagedSettings<Row, Window, List, T>,
  context: ReadContext,
) {
  const limit = pLimit(settings.width());
  const keyOf = settings.idOf ?? settings.key;
  const warn = (message: string) => context.warn(message);

  // A row may have no key until it is transformed, or none at all. Its content then stands for it.
  const idOf = (row: Row) => usableKey(() => keyOf(row as unknown as T)) ?? fingerprint(row);

  async function fetch({ window, list }: Part<Window, List>, page: number, pageSize: number) {
    const reply = await countFetch(context, (call) =>
      settings.fetchPage({ ...call, page, pageSize, window, list, warn }),
    );
    limit.concurrency = settings.width();
    if (Array.isArray(reply?.records)) return reply;
    throw new SyncError(
      'BAD_RESPONSE',
      `fetchPage of "${settings.id}" gave no "records" array for page ${page}. Return { records, total }.`,
    );
  }

  const { fixedPageSize, pageSize: most } = settings;
  const pageSize = fixedPageSize ? most : Math.min(most, context.pageSize ?? most);
  return (part: Part<Window, List>) =>
    new NumberedList<Row>({
      ...settings,
      pageSize,
      idOf,
      fetch: (page, size, wanted) =>
        limit(() => (wanted?.() === false ? { records: [] } : fetch(part, page, size))),
    });
}
