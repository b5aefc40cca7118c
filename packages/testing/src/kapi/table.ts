import type { Random } from '../fake/random.ts';
import type { FakeKapiRecord, Form } from './forms.ts';

/** What a table needs to know of its server. */
export interface TableHost {
  random: Random;
  nextId(): string;
  wallTime(): string;
  quirks: { statusChangeStamps: boolean };
}

/** The records of one form, as a person in the ERP would edit them. */
export class FakeKapiTable {
  readonly form: Form;
  /** The conditions that an administrator has put in its APIs, as in `{ billstatus: 'C' }`. Only the echo shows them. */
  fixedFilter: Record<string, string | string[]> = {};
  readonly #host: TableHost;
  readonly #records = new Map<string, FakeKapiRecord>();
  #made = 0;

  constructor(form: Form, host: TableHost) {
    this.form = form;
    this.#host = host;
  }

  /** Every record, oldest first. Edit them through the methods. */
  all = (): FakeKapiRecord[] => [...this.#records.values()];

  ids = (): string[] => [...this.#records.keys()];

  /** The record with this id. Throws if there is none. */
  get(id: string): FakeKapiRecord {
    const record = this.#records.get(id);
    if (!record) throw new RangeError(`No record has the id ${id}.`);
    return record;
  }

  /** Adds a record, and gives its id. Whatever `values` leaves out is generated. */
  add(values: FakeKapiRecord = {}, stamp = this.#host.wallTime()): string {
    const id = String(values.id ?? this.#host.nextId());
    if (this.#records.has(id)) throw new RangeError(`The id ${id} is taken.`);
    const times = this.form.timed && { createtime: stamp, modifytime: stamp };
    this.#records.set(id, { id, ...this.form.generate(++this.#made, this.#host.random), ...times });
    this.#save(id, values, false);
    return id;
  }

  /** Edits a record and stamps it, unless `values` gives `modifytime`. `billentry` replaces its lines. */
  edit(id: string, values: FakeKapiRecord): void {
    this.#save(id, values, true);
  }

  remove(id: string): void {
    this.get(id);
    this.#records.delete(id);
  }

  audit(id: string): void {
    this.#save(
      id,
      { billstatus: 'C', auditdate: this.#host.wallTime() },
      this.#host.quirks.statusChangeStamps,
    );
  }

  /** Puts every line of a bill into stock, as a later bill would. */
  putIntoStock(id: string): void {
    const billentry = linesOf(this.get(id)).map((line) => ({ ...line, invqty: line.qty ?? '0' }));
    this.#save(id, { billentry }, this.#host.quirks.statusChangeStamps);
  }

  #save(id: string, values: FakeKapiRecord, stamps: boolean): void {
    const stamp = stamps && this.form.timed && { modifytime: this.#host.wallTime() };
    const record = Object.assign(this.get(id), stamp, structuredClone(values));
    linesOf(record).forEach((line, index) => {
      line.id ??= this.#host.nextId();
      line.seq ??= index + 1;
    });
  }
}

const linesOf = ({ billentry }: FakeKapiRecord) => (Array.isArray(billentry) ? billentry : []);
