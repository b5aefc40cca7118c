import type { Expression, RawBuilder, SqlBool } from 'kysely';
import type { Driver } from '../database/driver.ts';
import type { StoreSession } from './tables.ts';
import type { ViewDialect } from './view/dialect.ts';

/** Rows to find through an index: its leading column is fixed by `where`, and its second has one of `values`. */
export interface IndexSearch {
  table: string;
  where: Expression<SqlBool>;
  column: 'key' | 'term' | 'position';
  values: readonly string[] | readonly bigint[];
}

/** What differs between the databases that hold a store. */
export interface StoreDialect {
  readonly driver: Driver;
  readonly types: {
    /** An automatic primary key that is never given out twice. */
    serial: string;
    /** Text that is compared and sorted byte for byte. */
    exact(bytes: number): string;
    text: string;
  };
  /** The options that end `create table`. A `narrow` table has little besides its primary key. */
  tableOptions(narrow: boolean): string;
  /** Checks or sets up the database, once its format is known to be one that we read. */
  prepare?(db: StoreSession): Promise<void>;
  /** Within a transaction, waits for other processes that migrate, and returns what lets them go on. */
  lockFormat?(db: StoreSession): Promise<(() => Promise<unknown>) | undefined>;
  /** Whether a transaction must lock the rows that it relies on. */
  readonly rowLocks: boolean;
  /** Ends the session of a silent process that has locked this dataset's row, if its server has not. */
  evict?(db: StoreSession, row: Expression<SqlBool>): Promise<void>;
  /** Settings without which the planner might sort or scan. They last for one transaction. */
  readonly planner?: readonly string[];
  /** A hint, written after a table's name, that makes the planner use this index. */
  forceIndex?(index: 'primary' | 'sync_entries_by_key' | 'sync_terms_by_term'): RawBuilder<unknown>;
  /** Ends an insert so that it skips rows which are there already. */
  skipDuplicates(anyColumn: string): RawBuilder<unknown>;
  /** A quicker form of `insert`, for use where a failure rolls back the whole transaction anyway. */
  insertVerb?: string;
  /** The lease's `commitSize`. */
  readonly commitSize?: number;
  /** The most values in one {@link IndexSearch}. */
  readonly searchSize: number;
  /** The condition for a search's rows. */
  among(search: IndexSearch): RawBuilder<SqlBool>;
  /** Selects the first rows of a search of terms, by term and then position. The terms come sorted. */
  postings?(search: IndexSearch, limit: number): RawBuilder<unknown>;
  readonly views: ViewDialect;
}
