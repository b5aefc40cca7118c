import type { Commit, Store } from '@sync/core';
import type { Attempt, Process } from '../world/process.ts';
import type { StoreWatcher } from '../world/store.ts';
import { MINUTE, type World } from '../world/world.ts';
import type { Build, Sku } from './build.ts';
import type { Catalogue } from './catalogue.ts';

const GUARD = 'The guard counts what leaves';

/** A process, as the auditor knows it. */
export interface Program {
  process: Process;
  build: Build;
  /** How many deletes the run that it was asked for has consent to. */
  consent: number;
  ranAt?: number;
}

export const mostUnasked = (of: number) => Math.max(10, of / 5);

/** Checks each publish against the guard, and each run against the programs that were started later. */
export class Auditor implements StoreWatcher {
  readonly programs: Program[] = [];
  /** The keys that publishes have deleted from `skus`. */
  readonly deleted = new Set<string>();
  readonly #world: World;
  readonly #catalogue: Catalogue;
  readonly #store: Store;
  readonly #records = new Map<string, Map<string, Sku>>();
  readonly #modes = new Map<Attempt | undefined, string>();
  readonly #attempts = new Map<string, Attempt>();
  /** The items whose delete had consent in `items`, which holds for its follower too. */
  readonly #consented = new Set<string>();
  #code: string | undefined;

  constructor(world: World, catalogue: Catalogue, store: Store) {
    this.#world = world;
    this.#catalogue = catalogue;
    this.#store = store;
  }

  records(name: string): Map<string, Sku> {
    return this.#records.get(name) ?? new Map();
  }

  granted(name: string, process: Process): Attempt {
    const attempt = { process, superseded: false, stalled: false, silenced: false, writing: [] };
    Object.assign(this.#attempts.get(name) ?? {}, { superseded: true });
    this.#attempts.set(name, attempt);
    process.attempts.set(name, attempt);
    return attempt;
  }

  started(program: Program, name: string, mode: string): void {
    this.#modes.set(program.process.attempts.get(name), mode);
    if (name !== 'skus') return;
    const now = this.#world.clock.now();
    const newest = this.programs.findLast(({ ranAt }) => ranAt !== undefined && now - ranAt < 2 * MINUTE);
    const later = newest && this.programs.indexOf(newest) > this.programs.indexOf(program);
    if (
      later &&
      (newest.build.version !== program.build.version ||
        newest.build.destination !== program.build.destination)
    )
      this.#world.violate(
        'Processes never undo each other',
        `${program.process.name} ran after ${newest.process.name}.`,
      );
    program.ranAt = now;
  }

  async committed(name: string, attempt: Attempt, { publish, state }: Commit): Promise<void> {
    const { held, baseline } = JSON.parse(state).published ?? {};
    if (name === 'skus') {
      if (held && this.#code && baseline.code !== this.#code)
        this.#world.violate(GUARD, 'a new definition published its records while its deletes were held.');
      this.#code = baseline?.code;
    }
    if (!publish) return;
    const before = this.records(name);
    const after = await this.reread(name);
    const { consent } = this.programs.find(({ process }) => process === attempt.process) as Program;
    const gone = [...before].filter(([key]) => !after.has(key));
    if (name === 'items' && gone.length <= consent) for (const [id] of gone) this.#consented.add(id);
    if (name === 'skus') for (const [key] of gone) this.deleted.add(key);

    const full = this.#modes.get(attempt) === 'full';
    const hasChanged = ({ id, revision }: Sku) => this.#catalogue.items.get(id)?.revision !== revision;
    const isExempt = (sku: Sku) =>
      name === 'skus' &&
      (this.#consented.has(sku.id) || (!full && hasChanged(sku) && !this.#vanishedUpstream(sku)));
    const counted = gone.filter(([, sku]) => !isExempt(sku)).length;
    const tooMany = counted > mostUnasked(before.size) || (counted === before.size && after.size === 0);
    if (tooMany && counted > consent)
      this.#world.violate(GUARD, `${counted} of ${before.size} left ${name}, with consent to ${consent}.`);
  }

  /** Reads what is published now, as after a restore. */
  async reread(name: string): Promise<Map<string, Sku>> {
    const stored = this.#store.dataset('default', name);
    const { version } = await stored.head();
    const records = new Map<string, Sku>();
    for (let after: string | undefined, more = true; more; more = after !== undefined) {
      const { entries, next } = await stored.scan('records', version, { after, limit: 1000 });
      for (const { key, data } of entries) records.set(key, JSON.parse(data));
      after = next;
    }
    this.#records.set(name, records);
    return records;
  }

  /** After a restore, when no process is left. */
  async startOver(): Promise<void> {
    this.#attempts.clear();
    this.#code = undefined;
    for (const program of this.programs) program.ranAt = undefined;
    for (const name of ['items', 'skus']) await this.reread(name);
  }

  #vanishedUpstream({ id }: Sku): boolean {
    return this.#records.has('items') && this.records('items').size > 0 && !this.records('items').has(id);
  }
}
