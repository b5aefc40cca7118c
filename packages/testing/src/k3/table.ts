import { hash } from 'node:crypto';
import { firstWhere } from '../fake/collections.ts';
import type { FakeCloudForm, FakeCloudRecord } from './forms.ts';
import { type Cell, compareCells } from './values.ts';

type Id = string | number;

/** What a table needs to know of its server. */
export interface TableHost {
  /** The server's wall time. */
  wallTime(): string;
  quirks: { statusMovesModifyDate: boolean };
}

/** The records of one form, as a person in the ERP would edit them. */
export class FakeCloudTable {
  /** Every record, in key order. Edit them through the methods. */
  readonly records: FakeCloudRecord[] = [];
  readonly form: FakeCloudForm;
  readonly #host: TableHost;
  #made = 0;
  #lineIds = 500_000;

  constructor(form: FakeCloudForm, host: TableHost) {
    this.form = form;
    this.#host = host;
  }

  /** The index of the first record whose key is at least `id`. */
  seek(id: Cell): number {
    return firstWhere(this.records, (record) => this.#compare(record, id) >= 0);
  }

  ids(): Id[] {
    return this.records.map((record) => record[this.form.key] as Id);
  }

  /** The record with this key. Throws if there is none. */
  get(id: Id): FakeCloudRecord {
    const record = this.records[this.seek(id)];
    if (!record || this.#compare(record, id) !== 0) throw new RangeError(`No record has the key ${id}.`);
    return record;
  }

  /** Adds a record, and gives its key. Whatever `values` leaves out is generated. */
  add(values: FakeCloudRecord = {}, { lineCount = 3, stamp = this.#host.wallTime() } = {}): Id {
    const { key, fields, generate } = this.form;
    const n = ++this.#made;
    const generatedId = fields[key] === 'text' ? hash('md5', String(n)) : 100_000 + n;
    const record = this.#save({ [key]: generatedId, ...generate?.(n, lineCount) }, values, stamp);
    const id = record[key] as Id;
    const at = this.seek(id);
    if (this.#compare(this.records[at], id) === 0) throw new RangeError(`The key ${id} is taken.`);
    this.records.splice(at, 0, record);
    return id;
  }

  /** Edits a record and stamps it, unless `values` gives the change time. `lines` replaces its lines. */
  edit(id: Id, values: FakeCloudRecord): void {
    this.#save(this.get(id), values, this.#host.wallTime());
  }

  remove(id: Id): void {
    this.get(id);
    this.records.splice(this.seek(id), 1);
  }

  audit(id: Id): void {
    const date = 'FAuditDate' in this.form.fields ? 'FAuditDate' : 'FApproveDate';
    this.#setStatus(id, { FDocumentStatus: 'C', [date]: this.#host.wallTime() });
  }

  unaudit(id: Id): void {
    this.#setStatus(id, { FDocumentStatus: 'D' });
  }

  void(id: Id): void {
    this.#setStatus(id, { FCancelStatus: 'B' });
  }

  disable(id: Id): void {
    this.#setStatus(id, { FForbidStatus: 'B', FForbidDate: this.#host.wallTime() });
  }

  #setStatus(id: Id, values: FakeCloudRecord): void {
    if (this.#host.quirks.statusMovesModifyDate) this.edit(id, values);
    else Object.assign(this.get(id), values);
  }

  #save(record: FakeCloudRecord, values: FakeCloudRecord, stamp: string): FakeCloudRecord {
    const { fields, lines } = this.form;
    for (const field of ['FModifyDate', 'FUpdateTime']) if (field in fields) record[field] = stamp;
    Object.assign(record, values);
    if (lines) for (const line of record.lines ?? []) line[lines.key] ??= ++this.#lineIds;
    return record;
  }

  #compare(record: FakeCloudRecord | undefined, id: Cell): number {
    const { key, fields } = this.form;
    return compareCells(fields[key] ?? 'number', (record?.[key] ?? null) as Cell, id);
  }
}
