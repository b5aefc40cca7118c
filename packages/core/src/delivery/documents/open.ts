import type { Ledger } from '../../dataset/ledger.ts';
import type { Writer } from '../../dataset/writer.ts';
import type { DocumentTarget } from '../../documents/document-sink.ts';
import { hasDocument, type Posting } from '../../documents/posting.ts';
import { fingerprint } from '../../idempotency/fingerprint.ts';
import { slices } from '../../store/slices.ts';
import type { Write } from '../../store/store.ts';
import { type Postings, postingsAt, progressOf } from './postings.ts';

// A typo in a deploy gives a sink another id. So the entries of a sink that is replaced are kept on the `archive`
// shelf, and come back with it. A baseline holds for every sink.

const ANY_SINK = 'baselined';

/** Moves the entries of a document sink out of the ledger. */
export async function archive(ledger: Ledger): Promise<void> {
  const progress = ledger.delivery?.documents;
  if (progress?.sink === undefined) return;
  const own = fingerprint(progress.sink);
  await ledger.save({ documents: { ...progress, archived: true } });
  for await (const entries of ledger.entries()) {
    const writes = [...entries].flatMap(([key, entry]) =>
      ((entry as Posting).excused === 'baselined' ? [own, ANY_SINK] : [own]).map(
        (term): Write => ({
          op: 'put',
          shelf: 'archive',
          key: `${term} ${key}`,
          data: JSON.stringify(entry),
          terms: [term],
        }),
      ),
    );
    await ledger.save({}, new Map([...entries.keys()].map((key) => [key, undefined])), entries, writes);
  }
  const { baselineIn, former, ...reached } = progress;
  await ledger.save({
    documents: { takenIn: 0, baselineIn, archived: true, former: { ...former, [own]: reached } },
  });
}

/** Makes the ledger that of this document sink. */
export async function openFor({ id, book }: DocumentTarget, ledger: Ledger, writer: Writer): Promise<void> {
  if (ledger.delivery.documents?.sink !== id) {
    await archive(ledger);
    await ledger.clear(() => true);
    const { former = {}, ...rest } = ledger.delivery.documents ?? {};
    const { [fingerprint(id)]: reached, ...others } = former;
    await ledger.save({
      unasked: true,
      documents: { ...reached, ...rest, takenIn: reached?.takenIn ?? 0, sink: id, book, former: others },
    });
  }
  if (!progressOf(ledger.delivery).archived) return;
  for (const term of [ANY_SINK, fingerprint(id)]) {
    const { version } = writer;
    for await (const entries of slices((slice) => writer.stored.find('archive', version, [term], slice))) {
      const edits: Postings = new Map(
        entries.map(({ key, data }) => [key.slice(term.length + 1), JSON.parse(data)]),
      );
      const writes = entries.map(
        ({ key }): Write => ({ op: 'put', shelf: 'archive', key, data: '{}', deleted: true }),
      );
      const before = await postingsAt(ledger, [...edits.keys()]);
      // A baselined key stays baselined, unless the archived entry has a document.
      for (const [key, entry] of edits)
        if (before.get(key)?.excused && !hasDocument(entry)) edits.delete(key);
      await ledger.save({}, edits, before, writes);
    }
  }
  await ledger.save({ documents: { ...progressOf(ledger.delivery), archived: undefined } });
}
