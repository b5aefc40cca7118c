import {
  type Commit,
  createSync,
  defineStrategy,
  fromRecords,
  type RunMode,
  type RunReport,
  type Store,
  type Sync,
} from '@sync/core';
import type { Erp, Row } from '../erps/erp.ts';
import type { Name, Pipeline } from '../pipeline.ts';
import type { Ledger } from '../world/ledger.ts';
import type { Attempt, Process } from '../world/process.ts';
import type { StoreWatcher } from '../world/store.ts';
import type { World } from '../world/world.ts';
import { Judge } from './judge.ts';
import type { Publication } from './records.ts';
import { difference } from './shapes.ts';
import { type Run, Story } from './story.ts';

const UNREAD = fromRecords(() => [], { key: String });

/** Checks every publish, at the moment that it reaches the store, against the ledger. */
export class Model implements StoreWatcher {
  readonly #world: World;
  readonly #erp: Erp;
  readonly #store: Store;
  readonly #reader: Sync;
  readonly #judge: Judge;
  readonly #stories: Map<string, Story>;
  readonly #runs = new Map<Attempt, Run>();
  readonly #ledger: Ledger;
  readonly #keeper: Name | undefined;

  constructor(world: World, erp: Erp, ledger: Ledger, store: Store, { graph, keeper }: Pipeline) {
    this.#world = world;
    this.#erp = erp;
    this.#ledger = ledger;
    this.#store = store;
    const strategies = graph.map((name) => defineStrategy({ name, source: UNREAD }));
    this.#reader = createSync({ store, strategies, clock: world.clock });
    this.#keeper = keeper;
    this.#stories = new Map(graph.map((name) => [name, new Story()]));
    this.#judge = new Judge(erp, ledger, this.#stories);
  }

  story(name: string): Story {
    return this.#stories.get(name) as Story;
  }

  granted(name: string, process: Process): Attempt {
    const { attempts } = this.story(name);
    const previous = attempts.at(-1);
    if (previous) previous.superseded = true;
    const attempt = { process, superseded: false, stalled: false, silenced: false, writing: [] };
    attempts.push(attempt);
    process.attempts.set(name, attempt);
    const from = new Map(
      Array.from(this.#stories, ([each, { publications }]) => [each, publications.length - 1]),
    );
    this.#runs.set(attempt, { mode: 'full', first: 0, latest: 0, resumed: false, at: 0, from });
    return attempt;
  }

  started(name: string, process: Process, mode: RunMode, resumed: boolean): void {
    const latest = this.#ledger.revision;
    const { first = latest, at = this.#world.clock.now() } = (resumed && this.story(name).lastWriter) || {};
    Object.assign(this.#runs.get(process.attempts.get(name) as Attempt) ?? {}, {
      mode,
      resumed,
      first,
      latest,
      at,
    });
  }

  async committed(name: string, attempt: Attempt, { state, publish }: Commit): Promise<void> {
    const story = this.story(name);
    const run = this.#runs.get(attempt) as Run;
    const { at, changedIn, lastFull, held } = JSON.parse(state).published ?? {};
    // Hosts whose clocks differ can publish at the same time.
    const mark = at === undefined ? story.mark : JSON.stringify([at, changedIn, lastFull]);
    const endsRun = mark !== story.mark && !held?.definition;
    story.lastWriter = run;
    story.mark = mark;
    if (!endsRun && !publish) return;

    const after = await this.#read(name);
    const leak = endsRun ? undefined : difference(after.records, story.current.records);
    if (leak) this.#world.violate('All or nothing', `${name} changed between runs: ${leak}`);
    if (!endsRun) return;

    this.#world.note(
      'checked: publishes',
      `${name} by ${attempt.process.name}: ${[...after.records.keys()].join(' ')}`,
    );
    if (after.withoutDetail?.size) this.#world.note('source: a record vanishes before its detail is read');
    const { version, allowMassDelete } = attempt.process;
    const [promise, how] =
      story.skippedFullRun(run, version) ??
      this.#judge.breachOf({
        name: name as Name,
        run,
        after,
        keeps: name === this.#keeper,
        allowMassDelete,
      }) ??
      [];
    if (promise)
      this.#world.violate(promise, `${run.resumed ? 'resumed ' : ''}${run.mode} run of ${name}: ${how}`);
    story.publications.push(after);
    if (run.mode === 'full') story.baseline = { at: run.at, version };
  }

  succeeded(attempt: Attempt, report: RunReport): void {
    const breach = this.story(report.strategy).miscounted(this.#runs.get(attempt) as Run, report);
    if (breach) this.#world.violate(...breach);
  }

  /** After a full run in quiet: what a user reads is what the model last passed, and the copies equal their sources. */
  async compare(sync: Sync): Promise<void> {
    for (const [name, { current }] of this.#stories) {
      const read = new Map<string, Row>();
      for await (const { op, key, record } of sync.dataset(name).changes())
        if (op === 'upsert') read.set(key, record as Row);
      const how = difference(read, current.records) ?? this.#unlikeSource(name, read);
      if (how) this.#world.violate('Nothing is missed', `once quiet, in ${name}, ${how}`);
    }
  }

  #unlikeSource(name: string, records: Map<string, Row>): string | undefined {
    const { labels, live, twins } = this.#ledger;
    if (name === 'units')
      return difference(records, new Map(Array.from(labels, ([unit, label]) => [unit, { unit, label }])));
    if (name !== 'items') return undefined;
    const items = new Map(Array.from(records, ([id, record]) => [id, this.#erp.itemOf(record)]));
    const wanted = new Map(name === this.#keeper ? [...items, ...live] : live);
    for (const [id, states] of twins) {
      const twin = states.at(-1);
      if (twin && (!live.has(id) || twin.revision === items.get(id)?.revision)) wanted.set(id, twin);
    }
    return difference(items, wanted);
  }

  async #read(name: string): Promise<Publication> {
    const stored = this.#store.dataset('default', name);
    const { version } = await stored.head();
    const { entries } = await stored.scan('records', version, { limit: 10_000 });
    const leaving = await stored.find('owners', version, ['leaving'], { limit: 10_000 });
    const setAside = await this.#reader.rejectedRecords(name);
    return {
      records: new Map(entries.map(({ key, data }): [string, Row] => [key, JSON.parse(data)])),
      held: new Set(leaving.entries.map(({ key }) => key)),
      setAside: new Set(setAside.flatMap(({ sourceId }) => sourceId ?? [])),
      withoutDetail: new Set(
        setAside.flatMap(({ sourceId, reason }) =>
          /no detail|detail could not be read/.test(reason) ? (sourceId ?? []) : [],
        ),
      ),
    };
  }
}
