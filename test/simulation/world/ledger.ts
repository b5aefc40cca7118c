import { MINUTE, type World } from './world.ts';

/** A record, whichever ERP holds it. */
export interface Item {
  id: string;
  /** Nearly unique, so that keys made from it sometimes collide. */
  code: string;
  /** What lists sort by. */
  name: string;
  /** A key of the look-up table. */
  unit: string;
  /** The number of the change that made it so. */
  revision: number;
}

/** One state that a record has been in. */
export interface Version {
  revision: number;
  /** Nothing while the ERP lacks the record. */
  item: Item | undefined;
  /** How long before it became visible it was stamped. Deletes and unstamped changes are infinitely late. */
  lateMs: number;
}

/** The tables of an ERP. `stamp` is by the ERP's own clock. */
export interface Tables {
  put(item: Item, stamp: number, isNew: boolean): void;
  remove(id: string): void;
  /** Sets or removes a second record under an id, where ids need not be unique. */
  setTwin?(id: string, item: Item | undefined, stamp: number): void;
}

export const UNITS = ['box', 'kg', 'piece'];
/** Names that `map` throws on, and leaves out. */
export const [BAD, HIDDEN] = ['bad', 'hidden'];
/** With a clock four minutes slow, this is still inside the default look-back. */
export const LATEST_COMMIT_MS = 5 * MINUTE;
const NEVER = Number.POSITIVE_INFINITY;

/** Makes the changes that people make in an ERP, and remembers every one of them for the model. */
export class Ledger {
  /** How many changes there have been. It orders them against the starts of runs. */
  revision = 0;
  readonly versions = new Map<string, Version[]>();
  /** The records that the ERP has now. */
  readonly live = new Map<string, Item>();
  /** For each id that has ever had a second record, the states of that one. */
  readonly twins = new Map<string, (Item | undefined)[]>();
  /** The look-up table: a label for each unit. */
  readonly labels = new Map(UNITS.map((unit) => [unit, unit]));
  readonly #world: World;
  readonly #tables: Tables;
  readonly #offsetMs: number;
  readonly #gone = new Map<string, Item>();
  readonly #stamps = new Map<string, number>();

  constructor(world: World, tables: Tables, offsetMs: number) {
    this.#world = world;
    this.#tables = tables;
    this.#offsetMs = offsetMs;
  }

  /** Adds a record that `map` takes. */
  insert(lateMs = 0, fields: Partial<Item> = {}): void {
    const id = String(1001 + this.versions.size);
    const unit = this.#world.random.pick(UNITS);
    this.versions.set(id, [{ revision: 0, item: undefined, lateMs: NEVER }]);
    this.#put({ id, code: `C${id}`, name: this.#name(), unit, revision: 0, ...fields }, lateMs);
  }

  /** Makes one change at random. */
  change(): void {
    if (this.#world.strikes('source: bulk import with one stamp')) this.#import();
    else if (this.#world.strikes('source: most records vanish')) this.#purge();
    else if (this.#tables.setTwin && this.live.size && this.#world.strikes('source: two records with one id'))
      this.#changeTwin();
    else this.#changeOne();
  }

  /** Saves a record again as it is. Unless a list is sorted by time, no row moves, and so nothing gives it away. */
  touch(): void {
    if (this.live.size) this.#put(this.#world.random.pick([...this.live.values()]), 0);
  }

  /** Gives a unit a new label, or takes it out of the look-up table. */
  relabel(): void {
    const { random } = this.#world;
    const unit = random.pick(UNITS);
    if (this.labels.size > 1 && this.#world.chance(0.3)) this.labels.delete(unit);
    else this.labels.set(unit, `${unit}-${random.int(1, 999)}`);
  }

  #changeOne(): void {
    const world = this.#world;
    const wanted = world.random.pick([
      'edit',
      'edit',
      'rename',
      'rename',
      'insert',
      'delete',
      'comeback',
    ] as const);
    const items = [...(wanted === 'comeback' ? this.#gone : this.live).values()];
    const kind = items.length ? wanted : 'insert';
    const existing = () => world.random.pick(items);
    const lateness = () => (world.strikes('source: unstamped change') ? NEVER : this.#lateness());
    world.note(`source: ${kind}`);
    if (kind === 'insert') this.insert(this.#lateness());
    else if (kind === 'delete') this.#remove(existing());
    else if (kind === 'edit') this.#put({ ...existing(), ...this.#edits() }, lateness());
    else if (kind === 'rename') this.#put({ ...existing(), name: this.#name() }, lateness());
    else this.#put(existing(), lateness());
  }

  /** Adds a twin to a record, or edits or removes one that is there. */
  #changeTwin(): void {
    const world = this.#world;
    const twins = [...this.twins.values()].flatMap((states) => states.at(-1) ?? []);
    const existing = twins.length > 0 && world.chance(0.6);
    const like = world.random.pick(existing ? twins : [...this.live.values()]);
    const changed = { ...like, name: this.#name(), ...this.#edits(), revision: ++this.revision };
    const item = existing && world.chance(0.5) ? undefined : changed;
    this.#tables.setTwin?.(like.id, item, world.clock.now() + this.#offsetMs);
    this.twins.set(like.id, [...(this.twins.get(like.id) ?? []), item]);
    world.log(() => `  the twin of ${like.id} is ${JSON.stringify(item) ?? 'gone'}`);
  }

  #edits(): Partial<Item> {
    const { random } = this.#world;
    const code = `C${1000 + random.int(1, this.versions.size + 2)}`;
    return random.pick([
      {},
      { code },
      { code },
      { unit: random.pick(UNITS) },
      { name: BAD },
      { name: HIDDEN },
    ]);
  }

  #name(): string {
    return `n${this.#world.random.int(10, 69)}`;
  }

  #lateness(): number {
    const world = this.#world;
    if (world.strikes('source: change outside the look-back')) return 60 * MINUTE;
    return world.strikes('source: late commit') ? world.random.int(1, LATEST_COMMIT_MS) : 0;
  }

  #import(): void {
    const fields = this.#world.chance(0.3) ? { name: this.#name() } : {};
    for (let left = this.#world.random.int(3, 10); left > 0; left--) this.insert(0, fields);
  }

  #purge(): void {
    const spared = this.#world.random.pick([0, 3]);
    for (const item of this.#world.random.shuffle([...this.live.values()]).slice(spared)) this.#remove(item);
  }

  #put(fields: Item, lateMs: number): void {
    const item = { ...fields, revision: ++this.revision };
    const { id } = item;
    if (lateMs < NEVER) this.#stamps.set(id, this.#world.clock.now() + this.#offsetMs - lateMs);
    this.#tables.put(item, this.#stamps.get(id) ?? 0, !this.live.has(id));
    this.live.set(id, item);
    this.#gone.delete(id);
    this.versions.get(id)?.push({ revision: item.revision, item, lateMs });
    this.#world.log(() => `  ${JSON.stringify(item)}, ${lateMs} ms late`);
  }

  #remove(item: Item): void {
    this.#tables.remove(item.id);
    this.live.delete(item.id);
    this.#gone.set(item.id, item);
    this.versions.get(item.id)?.push({ revision: ++this.revision, item: undefined, lateMs: NEVER });
    this.#world.log(() => `  ${item.id} is gone`);
  }
}
