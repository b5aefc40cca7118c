import type { ChangeSink } from '../sink/sink.ts';
import { register } from './co-writers.ts';
import { ask, type DeliveryContext, type Orders } from './context.ts';
import { mendDrift } from './drift.ts';
import { askConsent } from './mass-write.ts';
import { allAt, rewound } from './position.ts';
import { sendRefused, sendRefusedInTurn, sendRefusedTogether } from './refusals.ts';
import { replace } from './replace.ts';
import { sendChanges } from './send-changes.ts';
import { Sender } from './sender.ts';

/** Brings a sink that takes changes or whole copies up to the published version. */
export async function deliver(delivery: DeliveryContext, orders: Orders): Promise<void> {
  const { sink, ledger } = delivery;
  if (ledger.delivery.unasked) await askConsent(delivery, orders.allowMassWrite);
  if (orders.resend) await ledger.save({ ...allAt(0), baseline: undefined });
  const missing = (await ask(delivery, () => sink.exists?.())) === false;
  if (missing) await ledger.save({ ...rewound(ledger.delivery, 0), held: undefined });
  if ('replace' in sink) return replace({ ...delivery, sink }, orders.full);
  // A destination that is made by this delivery cannot have drifted.
  await deliverChanges({ ...delivery, sink }, { ...orders, full: orders.full && !missing });
}

async function deliverChanges(delivery: DeliveryContext<ChangeSink<unknown>>, orders: Orders): Promise<void> {
  await register(delivery);
  const sender = new Sender(delivery);
  await sendChanges(sender);
  await sendRefusedTogether(sender);
  if (orders.retry) await sendRefused(sender, orders.retry.keys);
  else await sendRefusedInTurn(sender);
  // A delete that has landed late may call for upserts to be sent again.
  await sendChanges(sender);
  if (delivery.sink.compare && (orders.full || orders.resend)) await mendDrift(sender, orders.isTooMany);
}
