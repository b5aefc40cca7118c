import type { SinkContext } from '@sync/core';
import type { TableName, TableShape } from './dialect.ts';

const PREFIX = '@sync keeps this table for ';

/**
 * The text by which a created table says that one strategy alone has written to it. It names the table too, so that a
 * copy has no owner, and it holds no quote, backslash or character beyond ASCII.
 */
export const markFor = ({ namespace, strategy }: SinkContext, { table }: TableName): string =>
  PREFIX + new URLSearchParams({ namespace, strategy, table });

/** The table's mark, unless it has none or people have written a comment of their own. */
export const markOn = ({ mark }: TableShape): string | undefined =>
  mark?.startsWith(PREFIX) && !/\s/.test(mark.slice(PREFIX.length)) ? mark : undefined;
