import { changeOf } from '../dataset/change.ts';
import type { Change } from '../sink/sink.ts';
import { slices } from '../store/slices.ts';
import type { DeliveryContext } from './context.ts';

/** The whole dataset, as upserts in key order. */
export async function* everyRecord({
  writer,
  version,
  context,
}: Pick<DeliveryContext, 'writer' | 'version' | 'context'>): AsyncGenerator<Change<unknown>[]> {
  for await (const entries of slices((slice) => writer.stored.scan('records', version, slice))) {
    context.signal.throwIfAborted();
    writer.activity++;
    yield entries.map((entry) => changeOf(writer.state.uid, entry));
    await writer.clock.sleep(0);
  }
}
