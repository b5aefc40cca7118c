import { SyncError } from '../base/errors.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import type { DraftState } from '../dataset/state.ts';
import { isDerived } from '../derived/derived-source.ts';
import { SeenSet } from '../idempotency/seen.ts';
import { identifier } from '../source/identify.ts';
import { Draft } from '../staging/draft.ts';
import { DraftFields } from '../staging/draft-fields.ts';
import { Lookups } from '../staging/lookups.ts';
import { Mapper } from '../staging/mapper.ts';
import type { Job } from './job.ts';
import { publish } from './publish.ts';
import { read } from './read.ts';
import { revisit } from './revisit.ts';
import { refuseMassDelete, sweep } from './sweep.ts';

type Given = Pick<Job, 'strategy' | 'dependencies' | 'request' | 'writer' | 'context' | 'onProgress'>;

/** Takes a draft from the source to its publish: read, sweep, revisit, publish. */
export async function pull(given: Given, state: DraftState): Promise<void> {
  const { writer } = given;
  const resumed = writer.state.draft === state;
  if (!resumed) {
    await writer.discardDraft();
    writer.state.draft = state;
  }
  const job = assemble(given, state, resumed);
  try {
    await read(job);
    if (state.mode === 'full') await sweep(job);
    await revisit(job);
    refuseMassDelete(job);
    await publish(job);
  } catch (error) {
    // Whatever went wrong first is the news; a draft that could not be tidied is tidied by the next run.
    await tidy(job, error).catch(() => {});
    throw error;
  }
}

function assemble(given: Given, state: DraftState, resumed: boolean): Job {
  const { strategy, dependencies, writer } = given;
  const dependency = (name: string): Snapshot => {
    const found = dependencies.find((snapshot) => snapshot.name === name);
    if (found) return found;
    throw new SyncError(
      'INVALID_OPTION',
      `"${strategy.name}" looks up "${name}". Add that to its "dependsOn".`,
    );
  };
  const source = isDerived(strategy.source)
    ? strategy.source.over(dependency(strategy.source.upstream))
    : strategy.source;
  const fields = new DraftFields(strategy, source, state, writer.state.published);
  return {
    ...given,
    fields,
    source,
    resumed,
    draft: new Draft(writer, state),
    mapper: new Mapper(strategy, source, new Lookups(dependency), state, fields),
    identify: identifier(source, new SeenSet(state.startedAt)),
  };
}

/** Most failures leave the draft to be resumed. After these, what it has read cannot be trusted or used. */
async function tidy({ writer, draft, strategy }: Job, error: unknown): Promise<void> {
  await writer.settled();
  const { published } = writer.state;
  const code = error instanceof SyncError ? error.code : undefined;
  if (code === 'MASS_DELETE' && published) {
    const lastFull = {
      startedAt: draft.state.startedAt,
      endedAt: writer.clock.now(),
      refusedWith: strategy.digests.code,
    };
    await writer.discardDraft({ published: { ...published, lastFull } });
  } else if (code === 'INCOMPLETE_READ' || code === 'PAGING_STUCK' || code === 'HISTORY_PRUNED') {
    await writer.discardDraft();
  } else if (code === 'ALL_REJECTED') {
    // Its entries stay until the next run, so that rejectedRecords() can say why.
    await writer.save({ draft: undefined });
  }
}
