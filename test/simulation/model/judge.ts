import type { Erp, Row } from '../erps/erp.ts';
import type { Name } from '../pipeline.ts';
import type { Ledger } from '../world/ledger.ts';
import { Debts, massDeleteIn, needlessHoldIn } from './debts.ts';
import {
  type Breach,
  breachIn,
  type Expectation,
  type Publication,
  released,
  type Shape,
  unkeptIn,
} from './records.ts';
import { difference, itemShape, linesIn, skuShape } from './shapes.ts';
import type { Run, Story } from './story.ts';
import { twinsBreachIn } from './twins.ts';

/** One publish. */
export interface Case {
  name: Name;
  run: Run;
  after: Publication;
  /** The strategy has `onMissing: 'keep'`. */
  keeps: boolean;
  allowMassDelete: boolean;
}

const unlessOneFits = (breaches: (Breach | undefined)[]) =>
  breaches.includes(undefined) ? undefined : breaches[0];

/** Decides whether the records of a publish follow from what its run could have read. */
export class Judge {
  readonly #erp: Erp;
  readonly #ledger: Ledger;
  readonly #stories: Map<string, Story>;
  readonly #debts: Debts;

  constructor(erp: Erp, ledger: Ledger, stories: Map<string, Story>) {
    this.#erp = erp;
    this.#ledger = ledger;
    this.#stories = stories;
    this.#debts = new Debts(ledger, erp.toleratedMs);
  }

  /** A run sees one version of each dependency, and any that was current while it ran will do. */
  breachOf(publish: Case): Breach | undefined {
    const { name, run, after } = publish;
    const during = (dependency: Name) =>
      this.#story(dependency).publications.slice(Math.max(0, run.from.get(dependency) ?? 0));

    const needless = needlessHoldIn(this.#story(name).current, after);
    if (needless) return needless;
    // The look-up table is read at a stroke, and is checked once things are quiet.
    if (name === 'units') return undefined;
    if (name === 'items') return this.#fromErp(publish, itemShape(this.#erp));
    if (name === 'lines') {
      const differences = during('items').map((items) =>
        difference(released(after).records, linesIn(items, this.#erp.linesField)),
      );
      return unlessOneFits(differences.map((how) => (how ? ['Dependents follow', how] : undefined)));
    }
    const shapes = during('units').map(skuShape);
    return unlessOneFits(
      this.#stories.has('items')
        ? shapes.flatMap((shape) => during('items').map((items) => this.#fromItems(publish, shape, items)))
        : shapes.map((shape) => this.#fromErp(publish, shape)),
    );
  }

  #fromErp(publish: Case, shape: Shape): Breach | undefined {
    const { name, run, after, keeps, allowMassDelete } = publish;
    const ledger = this.#ledger;
    const before = this.#story(name).current;
    const states = this.#debts.states(run, shape, released(before), keeps);
    this.#debts.allowForHeld(run, after, shape, states);
    const still = !run.resumed && run.first === ledger.revision && !this.#erp.shuffles;
    return (
      this.#unmet(publish, { shape, states, readOnce: false, twinned: ledger.twins }) ??
      (allowMassDelete ? undefined : massDeleteIn(run, before, after)) ??
      (run.mode === 'full' && still ? twinsBreachIn(released(after), shape, ledger) : undefined)
    );
  }

  #fromItems(publish: Case, shape: Shape, { records }: Publication): Breach | undefined {
    const itemIn = (record?: Row) => record && this.#erp.itemOf(record);
    const states = new Map(Array.from(this.#ledger.versions.keys(), (id) => [id, [itemIn(records.get(id))]]));
    return this.#unmet(publish, { shape, states, readOnce: !publish.run.resumed, twinned: new Set() });
  }

  #unmet({ name, run, after, keeps }: Case, read: Omit<Expectation, 'before' | 'keeps'>): Breach | undefined {
    const expected = { ...read, keeps, before: this.#story(name).current };
    // An earlier attempt's `map` may have given up a key, for a state that the model has since ruled out.
    const accountable = keeps && !(run.resumed && name === 'skus');
    return breachIn(released(after), expected) ?? (accountable ? unkeptIn(after, expected) : undefined);
  }

  #story(name: Name): Story {
    return this.#stories.get(name) as Story;
  }
}
