import type { RunReport } from '@sync/core';
import type { Attempt } from '../world/process.ts';
import { DAY } from '../world/world.ts';
import type { Span } from './debts.ts';
import type { Breach, Publication } from './records.ts';

/** What the model knows of one attempt. */
export interface Run extends Span {
  resumed: boolean;
  /** When its first attempt began. */
  at: number;
  /** The first publication of each strategy that was current during the attempt. */
  from: Map<string, number>;
}

const NOTHING: Publication = { records: new Map(), setAside: new Set() };

/** What the model knows of one strategy. */
export class Story {
  readonly publications: Publication[] = [];
  readonly attempts: Attempt[] = [];
  /** Changes with each publish that changes anything. */
  mark = '[]';
  /** The run that wrote to the store last, which is the one that a resumed attempt goes on with. */
  lastWriter: Run | undefined;
  /** The last full run that was published. */
  baseline: { at: number; version: string } | undefined;

  get current(): Publication {
    return this.publications.at(-1) ?? NOTHING;
  }

  /** Whether a run was incremental when a full one was due. */
  skippedFullRun({ mode, at }: Run, version: string): Breach | undefined {
    const { baseline } = this;
    const current = baseline?.version === version && at - baseline.at < DAY;
    if (mode !== 'incremental' || current) return undefined;
    return ['Full runs happen by themselves', 'none of this version has been published for a day.'];
  }

  /** Whether the report of the latest run counts a change that is none, or leaves one out. */
  miscounted({ from }: Run, { strategy, created, updated, deleted }: RunReport): Breach | undefined {
    const [before, after] = [
      (this.publications[from.get(strategy) ?? -1] ?? NOTHING).records,
      this.current.records,
    ];
    const kept = [...after.keys()].filter((key) => before.has(key));
    const changed = kept.filter((key) => JSON.stringify(before.get(key)) !== JSON.stringify(after.get(key)));
    const [counted, real] = [
      [created, updated, deleted],
      [after.size - kept.length, changed.length, before.size - kept.length],
    ].map(String);
    return counted === real
      ? undefined
      : [
          'Reading again changes nothing',
          `a run reports ${counted} created, updated and deleted, not ${real}.`,
        ];
  }
}
