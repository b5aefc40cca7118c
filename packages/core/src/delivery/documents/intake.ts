import { type Note, noteOf, ownerOf } from '../../dataset/bookkeeping.ts';
import type { LedgerReader } from '../../dataset/ledger.ts';
import { hasDocument, type Posting } from '../../documents/posting.ts';
import { slices } from '../../store/slices.ts';
import type { DatasetReader, Entry, Shelf } from '../../store/store.ts';
import { excuseKey, isExcuseKey, type Postings, postingsAt, postingsOf } from './postings.ts';

/** A range of a dataset's versions, with the ledger, which already reflects every version before the range. */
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
  /**
   * Counts the entries whose source record has not changed, but was left out or set aside before. A change of code or
   * of a look-up is what gives them a document now.
   */
  remapped: { leftOut: number; setAside: number };
}

/** The entries that mark what has changed in a range as `pending`, a slice at a time. It writes nothing. */
export async function* changesIn(range: VersionRange): AsyncGenerator<Queued> {
  const { stored, from, to } = range;
  if (from === to) return;
  // The record can stay the same while its key moves to another source record, or loses its own. Only `owners` shows
  // that.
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
  // The system that posted before the baseline presumably sent the record as it was then, so the change is compared
  // with that.
  if (changed && posting.excused) posting.sent ??= previous;
  if (holder !== undefined) posting.leftInDeploy = undefined;
  else if (redefined && changed) posting.leftInDeploy = true;
  return posting;
}

/** Entries that the same source record has under other keys, and that this change makes `pending` too. */
function* relativesOf(subject: Subject, { leftInDeploy }: Posting): Generator<[string, Posting]> {
  const left = subject.holder === undefined && changedAtSource(subject);
  for (const [key, entry] of subject.family) {
    if (isExcuseKey(key)) continue;
    if (left && hasDocument(entry))
      yield [key, { ...entry, state: 'pending', sourceChanged: true, leftInDeploy }];
    // A source record gets only one document, so this entry may have been blocked by the one under the changed key.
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
    // The key now belongs to another source record. The baselined or dismissed one must still get no document, so that
    // is stored under its id.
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
