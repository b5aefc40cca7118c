import { SyncError } from '../../base/errors.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import type { DraftState } from '../../dataset/state.ts';
import { isDerived } from '../../derived/derived-source.ts';
import { SeenSet } from '../../idempotency/seen.ts';
import { identifier } from '../../source/identify.ts';
import { Draft } from '../../staging/draft.ts';
import { DraftFields } from '../../staging/draft-fields.ts';
import { Lookups } from '../../staging/lookups.ts';
import { Mapper } from '../../staging/mapper.ts';
import type { Run } from '../host.ts';
import type { Job } from './job.ts';
import { openDraft } from './open-draft.ts';
import { read } from './read.ts';
import { revisit } from './revisit.ts';
import { sweep } from './sweep.ts';

/** The first step of a run: reads the source and maps its records into a draft, which nobody else can see. */
export async function stage({ node, writer, dependencies, request, reporter }: Run): Promise<Job> {
  const { strategy } = node;
  const { clock } = writer;
  const state = openDraft(strategy, writer.state, dependencies, request, clock.now());
  const resumed = writer.state.draft === state;
  reporter.started(state.mode, resumed);
  if (!resumed) {
    await writer.discardDraft();
    writer.state.draft = state;
  }
  const context = { ...reporter.call, clock, startedAt: state.startedAt, warn: reporter.warn };
  const onProgress = () => reporter.staged(state);
  const job = assemble({ strategy, dependencies, request, writer, context, onProgress }, state, resumed);
  if (state.mode !== 'retry') await read(job);
  if (state.mode === 'full') await sweep(job);
  await revisit(job);
  return job;
}

type Given = Pick<Job, 'strategy' | 'dependencies' | 'request' | 'writer' | 'context' | 'onProgress'>;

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
  const draft = new Draft(writer, state);
  const source = isDerived(strategy.source)
    ? strategy.source.over(dependency(strategy.source.upstream), draft.notebook)
    : strategy.source;
  const fields = new DraftFields(strategy, source, state, dependencies, writer.state.published);
  return {
    ...given,
    fields,
    source,
    resumed,
    draft,
    mapper: new Mapper(strategy, source, new Lookups(dependency), state, fields),
    identify: identifier(source, new SeenSet(state.startedAt)),
  };
}
