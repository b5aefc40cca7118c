import { thaw } from '../../dataset/serialize.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import { type Grouping, isStray } from './grouping.ts';

/** The groups that may lack a member, since the upstream has set it aside. */
export interface Incomplete {
  ids: Set<string>;
  /** Names a record whose group cannot be told. Any group may lack it. */
  anywhere?: string;
}

/**
 * Finds the group of each record that the upstream has set aside, by its last good version, or else by the record as
 * its source gave it. Where `map` reshapes records, that counts only if it names a group that `exists`.
 */
export async function incompleteGroups<T>(
  snapshot: Snapshot,
  grouping: Grouping<T>,
  { reshaped, exists }: { reshaped: boolean; exists(id: string): Promise<boolean> },
): Promise<Incomplete> {
  const ids = new Set<string>();
  if (snapshot.published.gapAbove)
    return { ids, anywhere: `a record that "${snapshot.published.gapAbove}" has set aside` };
  for await (const notes of snapshot.setAside()) {
    const lastGood = await snapshot.get(notes.map(({ origin, note }) => note.key ?? origin));
    for (const { origin, note } of notes) {
      const mapped = [lastGood.get(note.key ?? origin), note.standby].filter((data) => data !== undefined);
      const groups = mapped.map((data) => grouping.idOf(origin, JSON.parse(data)));
      const guess = note.raw === undefined ? null : grouping.idOf(origin, thaw(note.raw) as T);
      if (guess === undefined ? !reshaped : guess && !isStray(guess) && (!reshaped || (await exists(guess))))
        groups.push(guess ?? undefined);
      if (!groups.length)
        return { ids, anywhere: `the record ${note.problem?.key}, which "${snapshot.name}" has set aside` };
      for (const id of groups) if (id !== undefined) ids.add(id);
    }
  }
  return { ids };
}
