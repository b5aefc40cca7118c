import { Ledger, type LedgerSource } from '../dataset/ledger.ts';
import type { Published } from '../dataset/state.ts';
import type { Writer } from '../dataset/writer.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Sink } from '../sink/sink.ts';
import { ask } from './context.ts';
import { archive, openFor } from './documents/open.ts';
import { progressOf } from './documents/postings.ts';
import { isSameBook } from './documents/same-book.ts';
import { attached, type Destination } from './position.ts';

/** Finds out whether the sink writes where the last delivery went, however its address is spelled. */
export async function recognise(
  sink: Sink<unknown>,
  dataset: LedgerSource,
  signal: AbortSignal,
): Promise<Destination & { moved?: true }> {
  const { delivery } = dataset.state;
  if (isDocumentSink(sink) && (await isSameBook(sink.documents, dataset, signal)))
    return { place: undefined, same: true, moved: true };
  const knownId = !!delivery?.ids.includes(sink.id);
  const place =
    (knownId && delivery?.place) || (await ask({ sink, context: { signal } }, () => sink.locate?.()));
  return { place, same: knownId || (place !== undefined && place === delivery?.place) };
}

/** Opens the ledger for the sink's destination. One that is new starts with nothing sent. */
export async function attach(sink: Sink<unknown>, writer: Writer, signal: AbortSignal): Promise<Ledger> {
  const before = writer.state.delivery;
  const { place, same, moved } = await recognise(sink, writer, signal);
  const ledger = await Ledger.open(writer);
  const posts = isDocumentSink(sink);
  if (!posts) await archive(ledger);
  // Refusals stay to be tried at a new destination, since a refused delete is remembered nowhere else.
  if (!same && !posts) await ledger.clear((entry) => entry.state !== 'refused');
  if (place !== before?.place || !before?.ids.includes(sink.id)) {
    const { changedIn } = writer.state.published as Published;
    await writer.save({ delivery: attached(sink, writer.state.delivery, { place, same }, changedIn) });
  }
  if (moved) await ledger.save({ documents: { ...progressOf(ledger.delivery), sink: sink.id } });
  if (posts) await openFor(sink.documents, ledger, writer);
  return ledger;
}
