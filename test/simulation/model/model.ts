import {
  type Commit,
  createSync,
  defineStrategy,
  fromRecords,
  type RunMode,
  type Store,
  type Sync,
} from '@sync/core';
import type { Erp, Row } from '../erps/erp.ts';
import type { Name } from '../pipeline.ts';
import type { Ledger } from '../world/ledger.ts';
import type { Attempt, Process } from '../world/process.ts';
import type { StoreWatcher } from '../world/store.ts';
import type { World } from '../world/world.ts';
import { Debts, massDeleteIn } from './debts.ts';
import { type Breach, breachIn, type Publication, type Shape } from './records.ts';
import { difference, itemShape, linesIn, skuShape } from './shapes.ts';
import { type Run, Story } from './story.ts';

/** Checks every publish, at the moment that it reaches the store, against the ledger. */
export class Model implements StoreWatcher {
  readonly #world: World;
  readonly #erp: Erp;
  readonly #store: Store;
  readonly #reader: Sync;
  readonly #debts: Debts;
  readonly #stories: Map<string, Story>;
  readonly #runs = new Map<Attempt, Run>();
  readonly #ledger: Ledger;

  constructor(world: World, erp: Erp, ledger: Ledger, store: Store, graph: readonly Name[]) {
    this.#world = world;
    this.#erp = erp;
    this.#ledger = ledger;
    this.#store = store;
    const source = fromRecords(() => [], { key: String });
    const strategies = graph.map((name) => defineStrategy({ name, source }));
    this.#reader = createSync({ store, strategies, clock: world.clock });
    this.#debts = new Debts(ledger, erp.toleratedMs);
    this.#stories = new Map(graph.map((name) => [name, new Story()]));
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
    const { at: publishedAt, lastFull } = JSON.parse(state).published ?? {};
    if (lastFull?.refusedWith && story.baseline) story.baseline.refused = true;
    const endsRun = publishedAt !== story.publishedAt;
    story.lastWriter = run;
    story.publishedAt = publishedAt;
    if (!endsRun && !publish) return;

    const after = await this.#read(name);
    const leak = endsRun ? undefined : difference(after.records, story.current.records);
    if (leak) this.#world.violate('All or nothing', `${name} changed between runs: ${leak}`);
    if (!endsRun) return;

    this.#world.note(
      'checked: publishes',
      `${name} by ${attempt.process.name}: ${[...after.records.keys()].join(' ')}`,
    );
    const [promise, how] =
      story.skippedFullRun(run, attempt.process.version) ??
      this.#judge(name as Name, run, attempt, after) ??
      [];
    if (promise)
      this.#world.violate(promise, `${run.resumed ? 'resumed ' : ''}${run.mode} run of ${name}: ${how}`);
    story.publications.push(after);
    if (run.mode === 'full') story.baseline = { at: run.at, version: attempt.process.version };
  }

  /** After a full run in quiet: what a user reads is what the model last passed, and the copies equal their sources. */
  async compare(sync: Sync): Promise<void> {
    const labels = new Map(Array.from(this.#ledger.labels, ([unit, label]) => [unit, { unit, label }]));
    for (const [name, { current }] of this.#stories) {
      const read = new Map<string, unknown>();
      for await (const { op, key, record } of sync.dataset(name).changes())
        if (op === 'upsert') read.set(key, record);
      const copied = new Map(
        Array.from(name === 'items' ? current.records : [], ([id, record]) => [id, this.#erp.itemOf(record)]),
      );
      const how =
        difference(read, current.records) ??
        (name === 'units'
          ? difference(read, labels)
          : name === 'items'
            ? difference(copied, this.#ledger.live)
            : undefined);
      if (how) this.#world.violate('Nothing is missed', `once quiet, in ${name}, ${how}`);
    }
  }

  /** A run sees one version of each dependency, and the model accepts any that was current while it ran. */
  #judge(name: Name, run: Run, attempt: Attempt, after: Publication): Breach | undefined {
    const erp = this.#erp;
    const before = this.story(name).current;
    const during = (dependency: Name) =>
      this.story(dependency).publications.slice(Math.max(0, run.from.get(dependency) ?? 0));
    const unlessOneFits = (breaches: (Breach | undefined)[]) =>
      breaches.includes(undefined) ? undefined : breaches[0];

    const fromErp = (shape: Shape) => {
      const states = this.#debts.states(run, shape, before);
      const tooMany = attempt.process.allowMassDelete
        ? undefined
        : massDeleteIn(before, after, states, shape);
      return breachIn(after, { shape, states, before, readOnce: false }) ?? tooMany;
    };
    const fromItems = (shape: Shape, { records }: Publication) => {
      const states = new Map(Array.from(records, ([id, record]) => [id, [erp.itemOf(record)]]));
      return breachIn(after, { shape, states, before, readOnce: !run.resumed });
    };

    // The look-up table is read at a stroke, and is checked once things are quiet.
    if (name === 'units') return undefined;
    if (name === 'items') return fromErp(itemShape(erp));
    if (name === 'lines') {
      const differences = during('items').map((items) =>
        difference(after.records, linesIn(items, erp.linesField)),
      );
      return unlessOneFits(differences.map((how) => (how ? ['Dependents follow', how] : undefined)));
    }
    const shapes = during('units').map(skuShape);
    if (!this.#stories.has('items')) return unlessOneFits(shapes.map(fromErp));
    return unlessOneFits(shapes.flatMap((shape) => during('items').map((items) => fromItems(shape, items))));
  }

  async #read(name: string): Promise<Publication> {
    const stored = this.#store.dataset('default', name);
    const { entries } = await stored.scan('records', (await stored.head()).version, { limit: 10_000 });
    const setAside = await this.#reader.rejectedRecords(name);
    return {
      records: new Map(entries.map(({ key, data }): [string, Row] => [key, JSON.parse(data)])),
      setAside: new Set(setAside.flatMap(({ sourceId }) => sourceId ?? [])),
      withoutDetail: new Set(
        setAside.flatMap(({ sourceId, reason }) =>
          /no detail|detail could not be read/.test(reason) ? (sourceId ?? []) : [],
        ),
      ),
    };
  }
}
