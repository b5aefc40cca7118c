import { chunks } from '../base/chunks.ts';
import type { Write } from '../store/store.ts';
import { noteData, noteTerms } from './bookkeeping.ts';
import { Ledger, type LedgerEntry, LedgerReader, SET_ASIDE } from './ledger.ts';
import { troubledAt } from './set-aside.ts';
import type { Published } from './state.ts';
import type { Writer } from './writer.ts';

/** The ledger's entry after a person has dismissed it, or has taken that back. */
function turned(entry: LedgerEntry, dismissed: boolean, at: number): LedgerEntry {
  if (dismissed)
    return SET_ASIDE.some((state) => state === entry.state) ? { ...entry, state: 'dismissed', at } : entry;
  return entry.state === 'dismissed' ? { ...entry, state: 'refused', at } : entry;
}

/** Marks the set-aside records with these keys as dismissed, or as set aside again. Gives how many it changed. */
export async function setDismissed(
  writer: Writer,
  keys: readonly string[],
  dismissed: boolean,
): Promise<number> {
  if (!writer.state.published) return 0;
  let changed = 0;
  for (const some of chunks(keys, 500))
    changed += (await inNotes(writer, some, dismissed)) + (await inLedger(writer, some, dismissed));
  return changed;
}

// Dismissing and undoing it both publish a version, which would include an unfinished run's draft. So the draft is
// discarded first, and that run starts over.

async function inNotes(writer: Writer, keys: string[], dismissed: boolean): Promise<number> {
  const writes: Write[] = [];
  for (const [origin, before] of await troubledAt(writer.stored, writer.version, keys)) {
    if (!!before.problem.dismissed === dismissed) continue;
    const note = { ...before, problem: { ...before.problem, dismissed: dismissed || undefined } };
    writes.push({
      op: 'put',
      shelf: 'origins',
      key: origin,
      data: noteData(note) as string,
      terms: noteTerms(origin, note),
    });
  }
  if (!writes.length) return 0;
  await writer.discardDraft();
  const published = writer.state.published as Published;
  const problems = published.sizes.problems + (dismissed ? -writes.length : writes.length);
  await writer.save({ published: { ...published, sizes: { ...published.sizes, problems } } }, writes, true);
  return writes.length;
}

async function inLedger(writer: Writer, keys: string[], dismissed: boolean): Promise<number> {
  const before = await new LedgerReader(writer).get(keys);
  const now = writer.clock.now();
  const edits = [...before]
    .map(([key, entry]) => [key, turned(entry, dismissed, now)] as const)
    .filter(([key, entry]) => entry !== before.get(key));
  if (!edits.length) return 0;
  await writer.discardDraft();
  await (await Ledger.open(writer)).save({}, new Map(edits), before);
  return edits.length;
}
