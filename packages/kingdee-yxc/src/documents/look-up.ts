import { type Call, readAs, SyncError } from '@sync/core';
import { failedInBook } from '../gateway/errors.ts';
import type { Gateway } from '../gateway/gateway.ts';
import type { Params } from '../gateway/signature.ts';
import { isRow, type Row } from '../records/row.ts';

/** Reads every row of a list, however it moves. */
export type ReadList = (path: string, params: Params, call: Call) => Promise<Row[]>;

export type Wanted = { id: string } | { number: string };

const PAGE_SIZE = 100;

export const textOf = (value: unknown): string => readAs.string(value ?? '') ?? '';

export const numberOf = (row: Row): string => textOf(row.bill_no ?? row.number);

/** Finds single records, of any list. */
export function createLookUp(gateway: Gateway, readList: ReadList) {
  const matches = (row: Row, wanted: Wanted) =>
    'id' in wanted ? textOf(row.id) === wanted.id : numberOf(row) === wanted.number;
  const scans = new Map<string, Promise<Row[]>>();

  /** The look-ups of one batch share a reading of the list. */
  function wholeList(path: string, call: Call): Promise<Row[]> {
    const scan = scans.get(path) ?? readList(path, {}, call).finally(() => scans.delete(path));
    scans.set(path, scan);
    return scan;
  }

  /** A record's detail, or `undefined` if there is no such record. Throws if it cannot tell. */
  async function detail(path: string, wanted: Wanted, call: Call): Promise<Row | undefined> {
    try {
      const row = await gateway.detail(`${path}_detail`, wanted, call);
      return isRow(row) && textOf(row.id) ? row : undefined;
    } catch (error) {
      if (!failedInBook(error) && !(error instanceof SyncError && error.code === 'REQUEST_REFUSED'))
        throw error;
      // How a missing record is answered is not published. After an answer that may mean it, only the list can say.
      const listed = (await wholeList(path, call)).find((row) => matches(row, wanted));
      if (listed && 'id' in wanted) throw error;
      return listed && detail(path, { id: textOf(listed.id) }, call);
    }
  }

  /** The ids of all bills with a number. The filter also gives those whose number only contains it. */
  async function idsOf(path: string, number: string, call: Call): Promise<string[]> {
    const filter = { bill_no: number };
    const page = Object(
      await gateway.request({ path, params: { ...filter, page: 1, page_size: PAGE_SIZE } }, call),
    );
    const first: Row[] = page.rows ?? [];
    const isWhole = first.length < PAGE_SIZE && Number(page.count ?? 0) <= first.length;
    const rows = isWhole ? first : await readList(path, filter, call);
    return rows.filter((row) => matches(row, { number })).map(({ id }) => textOf(id));
  }

  return { detail, idsOf, readList };
}

export type LookUp = ReturnType<typeof createLookUp>;
