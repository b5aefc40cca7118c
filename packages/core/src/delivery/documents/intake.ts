import { type Note, noteOf, ownerOf } from '../../dataset/bookkeeping.ts';
import type { LedgerReader } from '../../dataset/ledger.ts';
import { hasDocument, type Posting } from '../../documents/posting.ts';
import { slices } from '../../store/slices.ts';
import type { DatasetReader, Entry, Shelf } from '../../store/store.ts';
import { excuseKey, isExcuseKey, type Postings, postingsAt, postingsOf } from './postings.ts';

/** A range of a dataset's versions, and the ledger that knows of everything before it. */
export interface VersionRange {
  stored: DatasetReader;
  ledger: LedgerReader;
  from: number;
  to: number;
  now: number;
  /** The source's options, or an upstream's definition, changed in it. */
  redefined?: boolean;
}

/** Ledger entries to write, with the ones that they replace. */
export interface Queued {
  edits: Postings;
  before: Postings;
  /** How many are of source records that were read before as they are now, and made no document then. */
  remapped: { leftOut: number; setAside: number };
}

/** The entries that mark what has changed in a range as `pending`, a slice at a time. It writes nothing. */
export async function* changesIn(range: VersionRange): AsyncGenerator<Queued> {
  const { stored, from, to } = range;
  if (from === to) return;
  // A key can pass to another source record, or be left by its own, with no change to the record.
  for (const shelf of from ? (['records', 'owners'] as const) : (['records'] as const)) {
    for await (const entries of slices((slice) => stored.changes(shelf, to, from, slice))) {
      const keys = entries.map(({ key }) => key);
      if (shelf === 'records') yield await queued(range, entries);
      else
        yield await queued(
          range,
          (await stored.get('records', to, keys)).filter(({ version }) => version <= from),
        );
    }
  }
}

async function liveOn(stored: DatasetReader, shelf: Shelf, at: number, keys: readonly string[]) {
  const entries = at && keys.length ? await stored.get(shelf, at, keys) : [];
  return new Map(entries.filter(({ deleted }) => !deleted).map(({ key, data }) => [key, data]));
}

/** A key that has changed, and what is known of its source record. */
interface Subject {
  key: string;
  version: number;
  old: Posting | undefined;
  holder: string | undefined;
  origin: string;
  /** The source record's entries, under any key. */
  family: Postings;
  /** Its note before the range, and after. */
  was: Note;
  note: Note;
  /** For a baselined key, its record before the range. */
  previous: string | undefined;
}

async function subjectsOf(
  { stored, ledger, from, to }: VersionRange,
  records: readonly Entry[],
): Promise<Subject[]> {
  const keys = records.map(({ key }) => key);
  const postings = await postingsAt(ledger, keys);
  const owners = await liveOn(stored, 'owners', to, keys);
  const changes = records.flatMap(({ key, deleted, version }) => {
    const owner = ownerOf(key, owners.get(key));
    const holder = deleted || owner.leaving ? undefined : owner.origin;
    const old = postings.get(key);
    const origin = old && (hasDocument(old) || holder === undefined) ? old.origin : holder;
    return origin === undefined ? [] : { key, version, holder, old, origin };
  });
  const origins = [...new Set(changes.map(({ origin }) => origin))];
  const baselined = changes.filter(({ old }) => old?.excused === 'baselined').map(({ key }) => key);
  const notesBefore = await liveOn(stored, 'origins', from, origins);
  const notesAfter = await liveOn(stored, 'origins', to, origins);
  const previous = await liveOn(stored, 'records', from, baselined);
  const families = await postingsOf(ledger, origins);
  return changes.map((change) => ({
    ...change,
    family: families.get(change.origin) as Postings,
    was: noteOf(notesBefore.get(change.origin)),
    note: noteOf(notesAfter.get(change.origin)),
    previous: previous.get(change.key),
  }));
}

/** Whether the source record itself has changed. What happened while it was set aside cannot be told, so that counts. */
const changedAtSource = ({ was, note, family }: Subject): boolean =>
  note.read === undefined ||
  note.read !== was.read ||
  (!!was.problem && [...family.values()].some(hasDocument));

function entryOf(subject: Subject, { now, redefined }: VersionRange): Posting {
  const { old, version, origin, holder, family, note, previous } = subject;
  const changed = changedAtSource(subject);
  const dismissed = old?.state === 'dismissed';
  const state = dismissed && !changed ? 'dismissed' : 'pending';
  const posting: Posting = { ...old, state, at: now, version, origin, holder };
  if (!hasDocument(posting))
    Object.assign(posting, { excused: undefined, excusedAs: undefined }, excuseOf(old, family, note));
  if (posting.excused === 'dismissed' && dismissed) posting.sourceChanged = undefined;
  if (changed) posting.sourceChanged = true;
  // This is what the older system will have sent.
  if (changed && posting.excused) posting.sent ??= previous;
  if (holder !== undefined) posting.leftInDeploy = undefined;
  else if (redefined && changed) posting.leftInDeploy = true;
  return posting;
}

/** The source record's entries under other keys that its change bears on. */
function* relativesOf(subject: Subject, { leftInDeploy }: Posting): Generator<[string, Posting]> {
  const left = subject.holder === undefined && changedAtSource(subject);
  for (const [key, entry] of subject.family) {
    if (isExcuseKey(key)) continue;
    if (left && hasDocument(entry))
      yield [key, { ...entry, state: 'pending', sourceChanged: true, leftInDeploy }];
    // It may have been waiting for this key's document to go.
    if (!hasDocument(entry) && entry.state === 'needs-person') yield [key, { ...entry, state: 'pending' }];
  }
}

/** The entries that mark these records, or their tombstones, as `pending`. */
export async function queued(range: VersionRange, records: readonly Entry[]): Promise<Queued> {
  const subjects = await subjectsOf(range, records);
  const own = new Map(subjects.map((subject) => [subject.key, entryOf(subject, range)]));
  const others: Postings = new Map();
  const remapped = { leftOut: 0, setAside: 0 };
  for (const subject of subjects) {
    const { key, old, origin, was } = subject;
    if (!old && !changedAtSource(subject)) remapped[was.problem ? 'setAside' : 'leftOut']++;
    for (const [other, entry] of relativesOf(subject, own.get(key) as Posting)) others.set(other, entry);
    const excused = old && old.origin !== origin && excuseIn(old);
    if (!excused) continue;
    // Its key has passed to another source record, and it stays excused without one.
    const { version, at, excusedAs } = old;
    others.set(excuseKey(old.origin), {
      state: excused,
      version,
      at,
      origin: old.origin,
      excused,
      excusedAs,
    });
  }
  const before = await postingsAt(range.ledger, [...others.keys()]);
  for (const { key, old } of subjects) if (old) before.set(key, old);
  return { edits: new Map([...others, ...own]), before, remapped };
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
