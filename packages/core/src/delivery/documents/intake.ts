import { type Note, noteOf, ownerOf } from '../../dataset/bookkeeping.ts';
import type { LedgerReader } from '../../dataset/ledger.ts';
import { hasDocument, type Posting } from '../../documents/posting.ts';
import { slices } from '../../store/slices.ts';
import type { DatasetReader, Entry, Shelf } from '../../store/store.ts';
import { excuseKey, isExcuseKey, type Postings, postingsAt, postingsOf } from './postings.ts';

/** A stretch of a dataset's versions, and the ledger that knows of everything before it. */
export interface Stretch {
  stored: DatasetReader;
  ledger: LedgerReader;
  from: number;
  to: number;
  now: number;
}

/** Ledger entries to write, with the ones that they replace. */
export interface Queued {
  edits: Postings;
  before: Postings;
  /** How many are of source records that were read before as they are now, and made no document then. */
  remapped: { leftOut: number; setAside: number };
}

/** The entries that mark what has changed in a stretch as `pending`, a slice at a time. It writes nothing. */
export async function* changesIn(stretch: Stretch): AsyncGenerator<Queued> {
  const { stored, from, to } = stretch;
  if (from === to) return;
  // A key can pass to another source record, or be left by its own, with no change to the record.
  for (const shelf of from ? (['records', 'owners'] as const) : (['records'] as const)) {
    for await (const entries of slices((slice) => stored.changes(shelf, to, from, slice))) {
      const keys = entries.map(({ key }) => key);
      if (shelf === 'records') yield await queued(stretch, entries);
      else
        yield await queued(
          stretch,
          (await stored.get('records', to, keys)).filter(({ version }) => version <= from),
        );
    }
  }
}

async function liveOn(stored: DatasetReader, shelf: Shelf, at: number, keys: readonly string[]) {
  const entries = at && keys.length ? await stored.get(shelf, at, keys) : [];
  return new Map(entries.filter(({ deleted }) => !deleted).map(({ key, data }) => [key, data]));
}

/** The entries that mark these records, or their tombstones, as `pending`. */
export async function queued(
  { stored, ledger, from, to, now }: Stretch,
  records: readonly Entry[],
): Promise<Queued> {
  const keys = records.map(({ key }) => key);
  const before = await postingsAt(ledger, keys);
  const owners = await liveOn(stored, 'owners', to, keys);
  const subjects = records.flatMap(({ key, deleted, version }) => {
    const owner = ownerOf(key, owners.get(key));
    const [holder, old] = [deleted || owner.leaving ? undefined : owner.origin, before.get(key)];
    const origin = old && (hasDocument(old) || holder === undefined) ? old.origin : holder;
    return origin === undefined ? [] : { key, version, holder, old, origin };
  });
  const origins = [...new Set(subjects.map(({ origin }) => origin))];
  const [then, notes] = [
    await liveOn(stored, 'origins', from, origins),
    await liveOn(stored, 'origins', to, origins),
  ];
  const baselined = subjects.filter(({ old }) => old?.excused === 'baselined').map(({ key }) => key);
  const previous = await liveOn(stored, 'records', from, baselined);
  const families = await postingsOf(ledger, origins);

  const edits: Postings = new Map();
  const remapped = { leftOut: 0, setAside: 0 };
  for (const { key, version, holder, old, origin } of subjects) {
    const [was, note] = [noteOf(then.get(origin)), noteOf(notes.get(origin))];
    const family = families.get(origin) as Postings;
    // What changed while it was set aside cannot be told, so it counts as changed.
    const changed =
      note.read === undefined ||
      note.read !== was.read ||
      (!!was.problem && [...family.values()].some(hasDocument));
    if (!old && !changed) remapped[was.problem ? 'setAside' : 'leftOut']++;

    const dismissed = old?.state === 'dismissed';
    const posting: Posting = {
      ...old,
      state: dismissed && !changed ? 'dismissed' : 'pending',
      at: now,
      version,
      origin,
      holder,
    };
    if (!hasDocument(posting))
      Object.assign(posting, { excused: undefined, excusedAs: undefined }, excuseOf(old, family, note));
    if (posting.excused === 'dismissed' && dismissed) posting.sourceChanged = undefined;
    if (changed) posting.sourceChanged = true;
    // This is what the older system will have sent.
    if (changed && posting.excused) posting.sent ??= previous.get(key);
    edits.set(key, posting);
    if (old && old.origin !== origin && excuseIn(old)) {
      const kept = excuseKey(old.origin);
      for (const [, entry] of await postingsAt(ledger, [kept])) before.set(kept, entry);
      edits.set(kept, {
        version,
        at: now,
        origin: old.origin,
        state: excuseIn(old),
        ...excuseOf(old, new Map(), {}),
      } as Posting);
    }

    for (const [other, entry] of family) {
      // Its documents under earlier numbers are affected only once the source record is gone, or left out.
      const left = holder === undefined && changed && hasDocument(entry);
      const waiting = !hasDocument(entry) && entry.state === 'needs-person';
      if (isExcuseKey(other) || keys.includes(other) || !(left || waiting)) continue;
      before.set(other, entry);
      edits.set(other, { ...entry, state: 'pending', sourceChanged: left || entry.sourceChanged });
    }
  }
  return { edits, before, remapped };
}

const excuseIn = (entry: Posting): Posting['excused'] =>
  entry.excused ?? (entry.state === 'dismissed' && !hasDocument(entry) ? 'dismissed' : undefined);

/** Why a key is to get no document: it, or its source record under any key, was baselined or dismissed. */
function excuseOf(own: Posting | undefined, family: Postings, { read }: Note): Partial<Posting> {
  const standing = [own ?? [], [...family.values()]]
    .flat()
    .filter((entry) => excuseIn(entry) && (entry.excusedAs ?? read) === read);
  const entry = standing.find(({ excusedAs }) => excusedAs === undefined) ?? standing[0];
  return entry ? { excused: excuseIn(entry), excusedAs: entry.excusedAs } : {};
}
