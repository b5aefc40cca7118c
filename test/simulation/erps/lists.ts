import { keysetSource, pagedSource, type TimeWindow, timeWindow, watermark } from '@sync/core';
import { type Item, LATEST_COMMIT_MS } from '../world/ledger.ts';
import { type Erp, itemFrom, linesFor, type Row, type Site } from './erp.ts';

// Core's paginators over a table in memory. With no HTTP in between, such a history costs a fraction of a vendor's.

type Listed = Item & Row & { stamp: number };

function table() {
  const rows = new Map<string, Listed>();
  const erp = {
    put: (item: Item, stamp: number) => void rows.set(item.id, { ...item, stamp, lines: linesFor(item) }),
    remove: (id: string) => void rows.delete(id),
    itemOf: ({ id, code, name, unit, revision }: Row) => itemFrom(id, code, name, unit, revision),
    linesField: 'lines',
    toleratedMs: LATEST_COMMIT_MS,
  };
  const within = (window: TimeWindow | { since: number; until?: undefined } | undefined) =>
    [...rows.values()].filter(
      ({ stamp }) => !window || (stamp >= +window.since && stamp <= +(window.until ?? stamp)),
    );
  return { rows, within, erp };
}

const by = (field: 'id' | 'name' | 'stamp') => (a: Listed, b: Listed) =>
  Number(a[field] > b[field]) - Number(a[field] < b[field]);

const described = { id: 'list', key: ({ id }: Row) => String(id) };

/** A list that is paged by number, with whichever of `pagedSource`'s options the dice give it. */
export function numberedList({ world, network, pageSize, ties }: Site): Erp {
  const { rows, within, erp } = table();
  const order = world.random.pick(['name', 'name', 'stamp', 'id'] as const);
  const has = {
    cursor: world.chance(0.85),
    total: world.chance(0.8),
    sortKey: world.chance(0.5),
    exists: world.chance(0.5),
    uniqueIds: world.chance(0.5),
    details: world.chance(0.15),
    fixedPageSize: world.chance(0.1),
  };
  world.log(() => `sorted by ${order}, with ${JSON.stringify(has)}`);

  function pageOf(page: number, size: number, window: TimeWindow | undefined) {
    const tied = ties === 'stable' ? within(window).sort(by('id')) : world.random.shuffle(within(window));
    const records = tied.sort(by(order)).slice((page - 1) * size, page * size);
    world.log(
      () =>
        `rows from ${(page - 1) * size} of ${tied.length}: ${records.map((row) => `${row.id}/${row[order]}`).join(' ')}`,
    );
    return { records, total: has.total ? tied.length : undefined };
  }

  return {
    ...erp,
    toleratedMs: has.cursor ? erp.toleratedMs : -1,
    sourceFor: (process) =>
      pagedSource<Row>({
        ...described,
        pageSize,
        concurrency: 3,
        fixedPageSize: has.fixedPageSize,
        uniqueIds: has.uniqueIds,
        cursor: has.cursor ? timeWindow() : undefined,
        sortKey: has.sortKey ? (row) => row[order] : undefined,
        exists: has.exists ? (id) => network.call(process, () => rows.has(String(id))) : undefined,
        complete: has.details
          ? (listed) => network.call(process, () => listed.map(({ id }) => rows.get(String(id))))
          : undefined,
        fetchPage: ({ page, pageSize, window }) =>
          network.call(process, () => pageOf(page, pageSize, window)),
      }),
  };
}

/** A list that is paged by its last id, and followed by time or by a watermark on its stamps. */
export function keysetList({ world, network, pageSize }: Site): Erp {
  const { within, erp } = table();
  const byWatermark = world.chance(0.4);
  const cursor = byWatermark ? watermark<number>('stamp') : timeWindow();
  world.log(() => `followed by ${byWatermark ? 'a watermark' : 'time'}`);

  return {
    ...erp,
    toleratedMs: byWatermark ? 0 : erp.toleratedMs,
    sourceFor: (process) =>
      keysetSource<Row, number, Parameters<typeof within>[0]>({
        ...described,
        pageSize,
        concurrency: 2,
        cursor,
        position: ({ id }) => Number(id),
        fetchPage: ({ after = 0, pageSize, window }) =>
          network.call(process, () => {
            const rest = within(window).filter(({ id }) => Number(id) > after);
            return { records: rest.sort(by('id')).slice(0, pageSize) };
          }),
      }),
  };
}
