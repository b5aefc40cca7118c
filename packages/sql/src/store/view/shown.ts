import type { Field } from '@sync/core';
import { type RawBuilder, sql } from 'kysely';
import type { StoreDialect } from '../dialect.ts';

// Matches escapes from the left, so that the `u0000` after an escaped backslash is left alone.
const ESCAPE = /\\(?:ud[89ab]..\\ud[c-f]..|(u0000|ud[89a-f]..)|.)/gi;

/**
 * What views read in place of a record that holds a NUL or half a surrogate pair, which databases refuse in JSON:
 * the record with U+FFFD for each. Null for any other record.
 */
export function shownInViews(json: string): string | null {
  if (!json.includes('\\u')) return null;
  const shown = json.replace(ESCAPE, (sequence, unfit) => (unfit ? '\ufffd' : sequence));
  return shown === json ? null : shown;
}

/** A field's name as it stands in {@link shownInViews}. */
const shownName = (name: string): string => name.replace(/\0|\p{Surrogate}/gu, '\ufffd');

/** The fields of the entry `e`, as views show them. */
export const project = ({ views }: StoreDialect, fields: readonly Field[], entry?: RawBuilder<unknown>) =>
  views.project(
    sql`coalesce(e.shown, e.data)`,
    fields.map(({ name, type }) => ({ name: shownName(name), type })),
    entry,
  );
