import { chunks } from '../../base/chunks.ts';
import { SyncError } from '../../base/errors.ts';
import { WATCHED } from '../../dataset/ledger.ts';
import type { DocumentSink, DocumentTarget } from '../../documents/document-sink.ts';
import { Poster } from '../../documents/poster.ts';
import type { Case } from '../../documents/posting.ts';
import type { DeliveryContext } from '../context.ts';
import { massWrite, mostWrites } from '../mass-write.ts';
import { isSetAside, StoredPostingLedger } from './posting-ledger.ts';
import { keysWith, postingsAt, progressOf } from './postings.ts';

/** How many refused documents an ordinary run tries again. Each may take three calls. */
const REFUSED_EACH_RUN = 4;

/** One run's work on the ledger. It takes each key once. */
export class Round {
  readonly postings: StoredPostingLedger;
  /** Each run retries only some of the entries in a state. This is where the next one goes on, by state. */
  readonly turns: Record<string, string | undefined>;
  readonly #delivery: DeliveryContext;
  readonly #target: DocumentTarget;
  readonly #poster: Poster;
  readonly #retriesAll: boolean;
  readonly #taken = new Set<string>();

  constructor(delivery: DeliveryContext<DocumentSink<unknown>>, retriesAll: boolean) {
    this.#delivery = delivery;
    this.#target = delivery.sink.documents;
    this.#retriesAll = retriesAll;
    this.postings = new StoredPostingLedger(delivery);
    this.turns = { ...progressOf(delivery.ledger.delivery).turns };
    this.#poster = new Poster({
      target: this.#target,
      ledger: this.postings,
      call: delivery.context,
      clock: delivery.writer.clock,
    });
  }

  /** Throws if too many documents would be created. It looks them up, since after a lost store most are there. */
  async askConsent(allowMassWrite: number | undefined): Promise<void> {
    const { ledger } = this.#delivery;
    const most = mostWrites(allowMassWrite);
    const keys: string[] = [];
    for await (const entries of ledger.entries(['pending'])) {
      for (const [key, { remoteId }] of entries) if (remoteId === undefined) keys.push(key);
    }
    let [absent, unseen] = [0, keys.length];
    for (const some of chunks(keys.sort(), this.#target.batchSize)) {
      if (absent > most || absent + unseen <= most) break;
      absent += await this.#poster.survey(await this.postings.load(some));
      unseen -= some.length;
    }
    const count = absent + unseen;
    if (absent > most)
      throw massWrite(this.#delivery, `create ${unseen ? 'up to ' : ''}${count} documents`, count);
    // A run with no records may have read the wrong tenant, so the first delivery is still to come.
    if (allowMassWrite || Object.values(ledger.delivery.counts).some(Boolean))
      await ledger.save({ unasked: undefined });
  }

  async postPending(): Promise<void> {
    const { ledger } = this.#delivery;
    const { blockedBy } = this.postings.numbering;
    if (blockedBy !== undefined) await this.#post([blockedBy]);
    if (!ledger.delivery.counts.pending) return;
    const keys = [...(await keysWith(ledger, ['pending']))];
    // Deleted records go first: a renumbered bill can be created only once the one under its old number is gone.
    for (const live of [false, true])
      await this.#post(keys.filter(([, isLive]) => isLive === live).map(([key]) => key));
  }

  /**
   * Looks up every document whose write got no answer, and retries some of those that were refused, await approval or
   * need a person.
   */
  async postOpen(): Promise<void> {
    const { ledger } = this.#delivery;
    const { counts } = ledger.delivery;
    const { batchSize } = this.#target;
    const every = this.#retriesAll
      ? ['unknown', 'refused', 'awaiting-approval', 'needs-person', WATCHED]
      : ['unknown'];
    if (counts.unknown || this.#retriesAll) await this.#post([...(await keysWith(ledger, every)).keys()]);
    if (counts.refused) await this.#inTurn('refused', REFUSED_EACH_RUN);
    if (counts['awaiting-approval']) await this.#inTurn('awaiting-approval', 2 * batchSize);
    if (counts['needs-person']) await this.#inTurn('needs-person', 2 * batchSize);
    if (progressOf(ledger.delivery).watchUntil) await this.#inTurn(WATCHED, 2 * batchSize);
  }

  async refuseIfBlocked(): Promise<void> {
    const { ledger, sink } = this.#delivery;
    const key = this.postings.numbering.blockedBy;
    if (key === undefined || !ledger.delivery.counts.pending) return;
    const { state, remoteId, reason = '' } = (await postingsAt(ledger, [key])).get(key) ?? {};
    // The system may only be slow to list the new document.
    if (state === 'unknown') return;
    throw new SyncError(
      'SINK_FAILED',
      `"${sink.id}" saved the document ${key}, with the id ${remoteId}, and does not find it by that number. A lost reply could then make a duplicate, ` +
        `so no more are created. Let the system keep the numbers that it is sent, then call sync.retry(). ${reason}`.trim(),
    );
  }

  /** Retries `first` entries with this term from where the last run stopped, and two more for each that is resolved. */
  async #inTurn(term: string, first: number): Promise<void> {
    const { ledger, writer } = this.#delivery;
    let mayWrap = this.turns[term] !== undefined;
    for (let limit = first; limit > 0; ) {
      const slice = { after: this.turns[term], limit };
      const { entries, next } = await writer.stored.find('ledger', writer.version, [term], slice);
      this.turns[term] = next;
      const standing = ledger.delivery.counts[term as 'refused'] ?? 0;
      const keys = entries.map(({ key }) => key).filter((key) => !this.#taken.has(key));
      await this.#post(keys);
      const settled = standing - (ledger.delivery.counts[term as 'refused'] ?? 0);
      limit = Math.min(limit - keys.length + 2 * settled, 1000);
      if (next !== undefined) continue;
      if (!mayWrap) return;
      mayWrap = false;
    }
  }

  /** Posts these keys in batches: one at a time until the system is known to keep numbers, and then side by side. */
  async #post(keys: readonly string[]): Promise<void> {
    const fresh = keys.filter((key) => !this.#taken.has(key)).sort();
    for (const key of fresh) this.#taken.add(key);
    const batches = chunks(fresh, this.#target.batchSize).reverse();
    while (batches.length && !this.postings.numbering.kept) await this.#postBatch(batches.pop() as string[]);
    const failures: unknown[] = [];
    const work = async () => {
      while (batches.length && !failures.length)
        await this.#postBatch(batches.pop() as string[]).catch((error) => failures.push(error));
    };
    await Promise.all(Array.from({ length: this.#target.concurrency }, work));
    if (failures.length) throw failures[0];
  }

  async #postBatch(keys: readonly string[]): Promise<void> {
    const { writer, onProgress } = this.#delivery;
    const cases = await this.postings.load(keys);
    if (this.#retriesAll) for (const { posting } of cases) posting.handedOver = undefined;
    await this.#poster.post(cases);
    for (const item of cases) this.#count(item);
    onProgress();
    await writer.clock.sleep(0);
  }

  #count(item: Case): void {
    const { tally } = this.#delivery;
    const [{ posting, look }, loaded] = [item, this.postings.loaded(item)];
    if (posting.state === loaded.state) return;
    if (isSetAside(posting)) tally.newRefusals++;
    else if (posting.leftAlone) tally.leftAlone = (tally.leftAlone ?? 0) + 1;
    else if (posting.state === 'delivered' && look) tally.delivered++;
  }
}
