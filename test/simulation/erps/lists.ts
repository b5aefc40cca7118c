import { keysetSource, pagedSource, type TimeWindow, timeWindow, watermark } from '@sync/core';
import { type Item, LATEST_COMMIT_MS } from '../world/ledger.ts';
import { type Erp, itemFrom, linesFor, type Row, type Site } from './erp.ts';

// Core's paginators over a table in memory. With no HTTP in between, such a history costs a fraction of a vendor's.

/** `place` is its key in the table, which is its id unless it is a twin. */
type Listed = Item & Row & { place: string; stamp: number };
type Window = TimeWindow | { since: number; until?: undefined };

const twinOf = (id: unknown) => `${id} again`;

function table() {
  const rows = new Map<string, Listed>();
  const set = (place: string, item?: Item, stamp = 0) =>
    void (item ? rows.set(place, { ...item, place, stamp, lines: linesFor(item) }) : rows.delete(place));
  const erp = {
    put: (item: Item, stamp: number) => set(item.id, item, stamp),
    remove: (id: string) => set(id),
    itemOf: ({ id, code, name, unit, revision }: Row) => itemFrom(id, code, name, unit, revision),
    linesField: 'lines',
  };
  const within = (window: Window | undefined) =>
    [...rows.values()].filter(
      ({ stamp }) => !window || (stamp >= +window.since && stamp <= +(window.until ?? stamp)),
    );
  return { rows, set, within, erp };
}

const by = (field: 'place' | 'id' | 'name' | 'stamp') => (a: Listed, b: Listed) =>
  Number(a[field] > b[field]) - Number(a[field] < b[field]);

const CURSORS = {
  nothing: { cursor: () => undefined, toleratedMs: -1 },
  time: { cursor: () => timeWindow(), toleratedMs: LATEST_COMMIT_MS },
  watermark: { cursor: () => watermark<number>('stamp'), toleratedMs: 0 },
};

const described = { id: 'list', key: ({ id }: Row) => String(id) };

/** A list that is paged by number, with whichever of `pagedSource`'s options the dice give it. */
export function numberedList({ world, network, pageSize, ties, twins }: Site): Erp {
  const { rows, set, within, erp } = table();
  const order = world.random.pick(['name', 'name', 'stamp', 'id'] as const);
  const follows = world.random.pick([
    'time',
    'time',
    'time',
    'time',
    'watermark',
    'watermark',
    'nothing',
  ] as const);
  const has = {
    total: world.chance(0.8),
    sortKey: world.chance(0.5),
    exists: world.chance(0.5),
    uniqueIds: world.chance(0.5),
    details: world.chance(0.15),
    fixedPageSize: world.chance(0.1),
  };
  world.note(
    `histories: numberedList, followed by ${follows}`,
    `sorted by ${order}, with ${JSON.stringify(has)}`,
  );

  function pageOf(page: number, size: number, window: Window | undefined) {
    const tied = ties === 'stable' ? within(window).sort(by('place')) : world.random.shuffle(within(window));
    const records = tied.sort(by(order)).slice((page - 1) * size, page * size);
    world.log(
      () =>
        `rows from ${(page - 1) * size} of ${tied.length}: ${records.map((row) => `${row.place}/${row[order]}`).join(' ')}`,
    );
    return { records, total: has.total ? tied.length : undefined };
  }

  return {
    ...erp,
    toleratedMs: CURSORS[follows].toleratedMs,
    shuffles: ties === 'unstable',
    setTwin: twins && !has.uniqueIds ? (id, item, stamp) => set(twinOf(id), item, stamp) : undefined,
    sourceFor: (process) =>
      pagedSource<Row, Window>({
        ...described,
        pageSize,
        concurrency: 3,
        fixedPageSize: has.fixedPageSize,
        uniqueIds: has.uniqueIds,
        cursor: CURSORS[follows].cursor(),
        sortKey: has.sortKey ? (row) => row[order] : undefined,
        exists: has.exists
          ? (id) => network.call(process, () => rows.has(String(id)) || rows.has(twinOf(id)))
          : undefined,
        complete: has.details
          ? (listed) => network.call(process, () => listed.map(({ place }) => rows.get(String(place))))
          : undefined,
        fetchPage: ({ page, pageSize, window }) =>
          network.call(process, () => pageOf(page, pageSize, window)),
      }),
  };
}

/** A list that is paged by its last id, and followed by time or by a watermark on its stamps. */
export function keysetList({ world, network, pageSize }: Site): Erp {
  const { within, erp } = table();
  const follows = world.chance(0.4) ? 'watermark' : 'time';
  world.note(`histories: keysetList, followed by ${follows}`);

  return {
    ...erp,
    toleratedMs: CURSORS[follows].toleratedMs,
    sourceFor: (process) =>
      keysetSource<Row, number, Window>({
        ...described,
        pageSize,
        concurrency: 2,
        cursor: CURSORS[follows].cursor(),
        position: ({ id }) => Number(id),
        fetchPage: ({ after = 0, pageSize, window }) =>
          network.call(process, () => {
            const rest = within(window).filter(({ id }) => Number(id) > after);
            return { records: rest.sort(by('id')).slice(0, pageSize) };
          }),
      }),
  };
}
