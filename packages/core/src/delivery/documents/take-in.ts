import type { DocumentProgress, Published } from '../../dataset/state.ts';
import { slices } from '../../store/slices.ts';
import type { DeliveryContext } from '../context.ts';
import { UNASKED_WRITES } from '../mass-write.ts';
import { allAt } from '../position.ts';
import { excuseAll } from './excuses.ts';
import { changesIn, queued, type VersionRange } from './intake.ts';
import { progressOf } from './postings.ts';

type Intake = Pick<DeliveryContext, 'ledger' | 'writer'>;

const rangeOf = ({ ledger, writer }: Intake, from: number, to: number): VersionRange => ({
  stored: writer.stored,
  ledger,
  from,
  to,
  now: writer.clock.now(),
  redefined: progressOf(ledger.delivery).lineage !== writer.state.published?.lineage,
});

/** Marks what has been published since the last time as `pending`, or as `baselined` if a baseline published it. */
export async function takeIn(delivery: Intake): Promise<void> {
  const { ledger, writer } = delivery;
  const { version } = writer;
  const save = (change: Partial<DocumentProgress>, rest = {}) =>
    ledger.save({ ...rest, documents: { ...progressOf(ledger.delivery), ...change } });
  const { changedIn, lineage, baseline } = writer.state.published as Published;
  const definition = { lineage, code: baseline?.code };

  const { baselineIn } = progressOf(ledger.delivery);
  if (baselineIn !== undefined) {
    await queueUpTo(delivery, baselineIn);
    await excuseAll(ledger, writer, baselineIn);
    await save({ takenIn: baselineIn, baselineIn: undefined }, { unasked: undefined });
    // Only the baseline's own run may accept the definition. After a crash a later run gets here, perhaps with other
    // code, which must be checked below.
    if (version === baselineIn) await save(definition);
  }
  const progress = progressOf(ledger.delivery);
  if (progress.takenIn === version && progress.lineage === lineage) return;
  if (progress.lineage !== lineage) await ledger.save({ unasked: true });
  await queueUpTo(delivery, version);
  await save({ takenIn: version, ...definition }, allAt(changedIn));
}

async function queueUpTo(delivery: Intake, to: number): Promise<void> {
  const { ledger, writer } = delivery;
  const { takenIn, code } = progressOf(ledger.delivery);
  const recoded = code !== writer.state.published?.baseline?.code;
  let count = 0;
  for await (const { edits, before, remapped } of changesIn(rangeOf(delivery, takenIn, to))) {
    // Only documents that come from new code count towards `allowMassWrite`. One that merely waited for a row of a
    // mapping table does not.
    count += remapped.leftOut + (recoded ? remapped.setAside : 0);
    const held = count > UNASKED_WRITES ? { unasked: true as const } : {};
    if (edits.size) await ledger.save(held, edits, before);
    await writer.clock.sleep(0);
  }
}

/** Marks every record as `pending` again, so that each is looked up. */
export async function queueAll(delivery: Intake): Promise<void> {
  const { ledger, writer } = delivery;
  const { stored, version } = writer;
  for await (const records of slices((slice) => stored.scan('records', version, slice))) {
    const { edits, before } = await queued(rangeOf(delivery, version, version), records);
    await ledger.save({ unasked: true }, edits, before);
  }
}
