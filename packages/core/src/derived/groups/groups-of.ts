import { z } from 'zod';
import { declarationsOf } from '../../base/declarations.ts';
import { functionOption, parseOptions } from '../../base/options.ts';
import { decodeKey, type Key } from '../../idempotency/key.ts';
import type { Source } from '../../source/source.ts';
import type { Write } from '../../store/store.ts';
import { isDefinition } from '../../strategy/define-strategy.ts';
import type { StrategyRef } from '../../strategy/strategy.ts';
import { type DerivedPage, derivedSource, zoneOf } from '../derived-source.ts';
import { type Group, Grouping, type GroupOptions, isStray } from './grouping.ts';
import { type Incomplete, incompleteGroups } from './incomplete.ts';
import { Membership, noteWrite, type Touched, type Touches } from './membership.ts';

const MEMBERS_PER_PAGE = 500;

const argumentsShape = z.strictObject({ by: functionOption(), closesAt: functionOption().optional() });

/** Cuts the groups into pages of one cause each. */
function* pagesOf(touches: Touches): Generator<[string, Touched][]> {
  for (const cause of ['consented', 'bulk', undefined]) {
    let [page, size]: [[string, Touched][], number] = [[], 0];
    for (const [id, touched] of touches) {
      if (touched.cause !== cause) continue;
      page.push([id, touched]);
      size += touched.members.size || 1;
      if (size < MEMBERS_PER_PAGE) continue;
      yield page;
      [page, size] = [[], 0];
    }
    if (page.length) yield page;
  }
}

/**
 * Another strategy's records in groups, one `{ key, records }` for each value of `by`; `null` leaves a record out.
 * Only groups whose members changed are read again. With `closesAt`, a group appears once the upstream has been read
 * past that time with none of its members set aside.
 *
 * @example
 * ```ts
 * import { defineStrategy, fromRecords, groupsOf, sum } from '@sync/core';
 *
 * const rows = [{ id: '1', sku: 'A1', qty: '2.5' }];
 * const stock = defineStrategy({ name: 'stock', source: fromRecords(() => rows, { key: (row) => row.id }) });
 * export const levels = defineStrategy({
 *   name: 'levels',
 *   source: groupsOf(stock, (row) => row.sku),
 *   map: ({ key, records }) => ({ sku_id: key, qty: sum(records.map((row) => row.qty)) }),
 * });
 * ```
 */
export function groupsOf<T = Record<string, unknown>, K extends Key = string>(
  upstream: StrategyRef<T>,
  by: (record: T) => K | null,
  options: GroupOptions<T, K> = {},
): Source<Group<T, K>> {
  const { closesAt } = parseOptions('groupsOf', argumentsShape, { by, ...options });
  const grouping = new Grouping(by, options as GroupOptions<T>, zoneOf(upstream));
  const reshaped = !isDefinition(upstream) || !!upstream.map;
  const own = { scope: [String(by), String(closesAt)], followsReads: !!closesAt };

  const source = derivedSource<Group<T>>('groupsOf', upstream, own, (snapshot, notebook) => {
    const membership = new Membership(snapshot, notebook, grouping);
    const { readAt = Number.NEGATIVE_INFINITY, fields } = snapshot.published;

    async function groupsIn(members: readonly (readonly [string, readonly string[]])[]) {
      const records = await membership.records(members.flatMap(([, keys]) => keys));
      const groupOf = (id: string, keys: readonly string[]) =>
        grouping.groupOf(
          id,
          keys.map((key) => records.get(key) as T),
        );
      return new Map(members.filter(([, keys]) => keys.length).map(([id, keys]) => [id, groupOf(id, keys)]));
    }

    async function pageOf(touches: [string, Touched][], mayClose: (id: string, at: number) => boolean) {
      const members = new Map(touches.map(([id, touched]) => [id, [...touched.members].sort()]));
      const groups = await groupsIn([...members]);
      const page = {
        records: [] as Group<T>[],
        ids: [] as Key[],
        removed: [] as Key[],
        notes: [] as Write[],
      };
      for (const [id, { noted }] of touches) {
        const group = groups.get(id);
        const closing = group && !isStray(id) ? grouping.closingOf(group) : undefined;
        const appeared = !closesAt || (noted && noted.openUntil === undefined);
        const closed = appeared || (closing !== undefined && mayClose(id, closing));
        // If `closesAt` fails for a group, the group is passed on anyway, so that it is set aside with the error.
        if (group && (closed || closing === undefined)) {
          page.records.push(group);
          page.ids.push(decodeKey(id));
        } else if (noted) page.removed.push(decodeKey(id));
        const note = { members: members.get(id) ?? [], openUntil: closed ? undefined : (closing ?? 0) };
        page.notes.push(...noteWrite(id, note, noted));
      }
      return { ...page, cause: touches[0]?.[1].cause } satisfies DerivedPage<Group<T>>;
    }

    async function incompleteAmong(touches: Touches): Promise<Incomplete> {
      const exists = async (id: string) => touches.has(id) || (await membership.notesOf([id])).has(id);
      const { ids, anywhere } = await incompleteGroups(snapshot, grouping, { reshaped, exists });
      // A record for which `by` fails forms a group of its own that never closes, so every run tries it again.
      await membership.addClosing(touches, isStray);
      const [stray] =
        [...touches].find(([id, { members }]) => isStray(id) && members.size)?.[1].members ?? [];
      return { ids, anywhere: anywhere ?? (stray && `the record ${stray}, for which "by" fails`) };
    }

    return {
      // The key is declared `unknown`, so that a field which `map` copies from it takes the type of the members' field
      // with the same value.
      fields: { key: 'unknown', records: { type: 'json', fields: declarationsOf(fields) } },
      idOf: ({ key }) => key,
      key: (group) => grouping.keyOf(group),
      async reread(ids) {
        const notes = await membership.notesOf(ids);
        return groupsIn([...notes].map(([id, { members }]) => [id, members] as const));
      },
      async *pages({ since, parts, context }) {
        const touches = await (since === undefined ? membership.all() : membership.changed(parts, since));
        const lacking = closesAt ? await incompleteAmong(touches) : undefined;
        const mayClose = (id: string, at: number) => {
          const missing =
            lacking?.anywhere ?? (lacking?.ids.has(id) && `a record that "${snapshot.name}" has set aside`);
          if (at <= readAt && missing)
            context.warn(`A group stays open, since it may lack ${missing}. Mend or dismiss that.`);
          return at <= readAt && !missing;
        };
        if (closesAt) await membership.addClosing(touches, mayClose);
        for (const some of pagesOf(touches)) yield await pageOf(some, mayClose);
      },
    };
  });
  return source as Source<Group<T>> as Source<Group<T, K>>;
}
