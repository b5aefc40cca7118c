import type { Snapshot } from '../../dataset/snapshot.ts';
import type { Writer } from '../../dataset/writer.ts';
import type { BoundSource } from '../../derived/derived-source.ts';
import type { Identifier } from '../../source/identify.ts';
import type { ReadContext } from '../../source/source.ts';
import { type Batch, type Draft, newBatch } from '../../staging/draft.ts';
import type { DraftFields } from '../../staging/draft-fields.ts';
import type { Mapper } from '../../staging/mapper.ts';
import type { Outcome } from '../../staging/outcome.ts';
import { prepare, Stager } from '../../staging/stager.ts';
import type { Definition } from '../../strategy/define-strategy.ts';
import type { Request } from '../request.ts';

/** What the steps of one run share. */
export interface Job {
  strategy: Definition;
  source: BoundSource<unknown>;
  dependencies: readonly Snapshot[];
  request: Request;
  /** Whether it goes on from an earlier attempt's checkpoint. */
  resumed: boolean;
  writer: Writer;
  draft: Draft;
  fields: DraftFields;
  mapper: Mapper;
  identify: Identifier<unknown>;
  /** The context of a read of everything. */
  context: ReadContext;
  onProgress(): void;
}

/** Applies outcomes to a batch, which the caller then commits. */
export async function apply(
  job: Job,
  outcomes: readonly Outcome[],
  batch: Batch = newBatch(),
): Promise<Batch> {
  await prepare(job.draft, batch, outcomes);
  const stager = new Stager(job.draft, batch, job.strategy.onMissing === 'keep', job.context.clock.now());
  for (const outcome of outcomes) stager.apply(outcome);
  return batch;
}
