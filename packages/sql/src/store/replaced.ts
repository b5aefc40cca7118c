import { chunks } from '@sync/core';
import { sql } from 'kysely';
import type { Locked } from './dataset-row.ts';
import { shelfId } from './tables.ts';
import { likeEntries, readyTables, removeRows } from './view/index-table.ts';

const STEP_ROWS = 2000;

/**
 * Takes some of the records that the versions up to `published` have replaced out of the way of views and searches, and
 * says whether more may remain. Both pass over any that are left, so this only keeps them from slowing down. The view's
 * table says which records those are, so a dataset with no view is left as it is.
 */
export async function clearReplaced(row: Locked, published = row.version): Promise<boolean> {
  let more = false;
  for (const table of readyTables(row)) {
    const rows = await row.db
      .selectFrom(likeEntries(table))
      .select('position')
      .where('ended', '<=', sql.lit(published))
      .orderBy('ended')
      .limit(sql.lit(STEP_ROWS))
      .execute();
    const positions = rows.map(({ position }) => BigInt(position));
    removeRows(row, table, positions);
    moveTermsAside(row, positions);
    more ||= rows.length === STEP_ROWS;
  }
  return more;
}

function moveTermsAside({ db, dialect, id }: Locked, positions: readonly bigint[]): void {
  for (const values of chunks(positions, dialect.searchSize)) {
    const where = dialect.among({
      table: 'sync_terms',
      where: sql`dataset = ${id}`,
      column: 'position',
      values,
    });
    db.queue(
      db
        .updateTable('sync_terms')
        .set({ shelf: -shelfId(id, 'records') })
        .where(where),
    );
  }
}
