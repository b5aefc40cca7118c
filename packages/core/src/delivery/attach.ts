import { Ledger } from '../dataset/ledger.ts';
import type { Delivery, Published } from '../dataset/state.ts';
import type { Writer } from '../dataset/writer.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Sink } from '../sink/sink.ts';
import { ask } from './context.ts';
import { archive, openFor } from './documents/open.ts';
import { startWith } from './position.ts';

const IDS_KEPT = 8;

/** Finds out whether the sink writes where the last delivery went, however its address is spelled. */
export async function recognise(sink: Sink<unknown>, delivery: Delivery | undefined, signal: AbortSignal) {
  const knownId = !!delivery?.ids.includes(sink.id);
  const place =
    (knownId && delivery?.place) || (await ask({ sink, context: { signal } }, () => sink.locate?.()));
  return { place, same: knownId || (place !== undefined && place === delivery?.place) };
}

/** Opens the ledger for the sink's destination. One that is new starts with nothing sent. */
export async function attach(sink: Sink<unknown>, writer: Writer, signal: AbortSignal): Promise<Ledger> {
  const before = writer.state.delivery;
  const { place, same } = await recognise(sink, before, signal);
  const ledger = await Ledger.open(writer);
  const posts = isDocumentSink(sink);
  if (!posts) await archive(ledger);
  if (!same) {
    // Refusals stay to be tried there, since a refused delete is remembered nowhere else.
    if (!posts) await ledger.clear((entry) => entry.state !== 'refused');
    const { changedIn } = writer.state.published as Published;
    await writer.save({ delivery: startWith(sink, writer.state.delivery, changedIn, place) });
  } else if (place !== before?.place || !before?.ids.includes(sink.id)) {
    await ledger.save({ place, ids: [...new Set([...ledger.delivery.ids, sink.id])].slice(-IDS_KEPT) });
  }
  if (posts) await openFor(sink.id, ledger, writer);
  return ledger;
}
