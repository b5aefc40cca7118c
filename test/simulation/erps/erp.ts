import type { Source } from '@sync/core';
import type { Item, Tables } from '../world/ledger.ts';
import type { Network } from '../world/network.ts';
import type { Process } from '../world/process.ts';
import type { World } from '../world/world.ts';

export type Row = Record<string, unknown>;

/** An ERP, and the source that reads it. */
export interface Erp extends Tables {
  /** The source as one process has it, with a client of its own. */
  sourceFor(process: Process): Source<Row>;
  /** Reads an item back from a record of that source. */
  itemOf(record: Row): Item;
  /** The field that holds a record's lines. */
  linesField: string;
  /** How late a commit can be and still be found by an incremental run. Negative if there are none. */
  toleratedMs: number;
  /** Its rows can trade places while nothing changes. Only a list with twins has to say. */
  shuffles?: boolean;
}

/** What an ERP is built from. */
export interface Site {
  world: World;
  network: Network;
  pageSize: number;
  clockOffsetMs: number;
  ties: 'stable' | 'unstable';
  /** Whether a list may hold two records with one id. */
  twins: boolean;
}

/** An item's lines. Each revision has others, from none to three. */
export const linesFor = ({ id, revision }: Item) =>
  [1, 2, 3]
    .filter((line) => (revision * 5) & (1 << line))
    .map((line) => ({ id: `${id}${line}`, qty: line === 1 ? 1 : revision }));

/** An item from the fields that a vendor keeps it in. */
export const itemFrom = (
  id: unknown,
  code: unknown,
  name: unknown,
  unit: unknown,
  revision: unknown,
): Item => ({
  id: String(id),
  code: String(code),
  name: String(name),
  unit: String(unit),
  revision: Number(revision),
});
