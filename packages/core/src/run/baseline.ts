import { SyncError } from '../base/errors.ts';
import { setAsideAtSink } from '../dataset/ledger.ts';
import { attach } from '../delivery/attach.ts';
import { excuse } from '../delivery/documents/excuses.ts';
import { takeIn } from '../delivery/documents/take-in.ts';
import { isDerived, upstreamOf } from '../derived/derived-source.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Sink } from '../sink/sink.ts';
import type { Run } from './host.ts';

/**
 * Refuses a baseline that could not cover what an upstream has set aside, since those records would get a second
 * document once mended. Covering one takes knowing its id in this strategy, which is impossible for groups, lines, or
 * an upstream with its own `key`.
 */
export function refuseBlindBaseline({ node, dependencies }: Run): void {
  const { source, sink } = node.strategy;
  const upstream = upstreamOf(source, dependencies);
  if (!upstream || !isDerived(source) || !sink || !isDocumentSink(sink)) return;
  const { strategy: above } = node.dependencies.find(({ name }) => name === upstream.name) ?? {};
  const idsAreKnown = source.oneToOne && !above?.key;
  const { sizes, gapAbove } = upstream.published;
  const gap = sizes.problems && !idsAreKnown ? upstream.name : gapAbove;
  if (!gap) return;
  throw new SyncError(
    'NEEDS_PERSON',
    `"${gap}" has records set aside, which a baseline of "${node.name}" could not cover: once mended, they would be posted a second time. Mend them first, or dismiss them.`,
  );
}

/** The older system has also posted what the upstream has set aside, which reaches this strategy only once mended. */
export async function baselineDocuments(
  { node, writer, reporter, dependencies }: Run,
  sink: Sink<unknown>,
): Promise<void> {
  const ledger = await attach(sink, writer, reporter.call.signal);
  for await (const notes of upstreamOf(node.strategy.source, dependencies)?.setAside() ?? []) {
    const origins = notes.map(({ note }) => [note.problem.key, undefined] as const);
    await excuse(ledger, 'baselined', new Map(origins), writer.clock.now());
  }
  await takeIn({ ledger, writer });
  reporter.report.rejected += setAsideAtSink(writer.state.delivery);
}
