import { SET_ASIDE } from '../../dataset/ledger.ts';
import type { Numbering } from '../../dataset/state.ts';
import type { PostingLedger } from '../../documents/access.ts';
import type { Case, Posting } from '../../documents/posting.ts';
import { sameJson } from '../../idempotency/fingerprint.ts';
import type { DeliveryContext } from '../context.ts';
import { postingsAt, postingsOf, progressOf } from './postings.ts';

export const isSetAside = ({ state }: Posting): boolean => SET_ASIDE.some((name) => name === state);

/** Whether the entry can be dropped: the record was deleted, and no document of it exists or needs watching. */
const isVoid = ({ data, posting }: Case) =>
  data === undefined &&
  posting.state === 'delivered' &&
  posting.remoteId === undefined &&
  !posting.former?.length &&
  !posting.watchUntil;

/**
 * Loads and saves ledger entries for the {@link Poster}. Batches are posted concurrently, but their commits go out one
 * at a time.
 */
export class StoredPostingLedger implements PostingLedger {
  numbering: Numbering;
  readonly #delivery: DeliveryContext;
  /** Each case's entry as it was loaded, and as the ledger has it now. */
  readonly #entries = new WeakMap<Case, { loaded: Posting; saved: Posting | undefined }>();
  #lastCommit: Promise<void> = Promise.resolve();

  constructor(delivery: DeliveryContext) {
    this.#delivery = delivery;
    this.numbering = progressOf(delivery.ledger.delivery).numbering ?? {};
  }

  async load(keys: readonly string[]): Promise<Case[]> {
    const { ledger, writer, version } = this.#delivery;
    const postings = await postingsAt(ledger, keys);
    const records = await writer.stored.get('records', version, keys);
    const data = new Map(records.filter(({ deleted }) => !deleted).map((entry) => [entry.key, entry.data]));
    const families = await postingsOf(
      ledger,
      [...postings.values()].map(({ holder, origin }) => holder ?? origin),
    );
    return keys.flatMap((key) => {
      const loaded = postings.get(key);
      if (!loaded) return [];
      const family = [...(families.get(loaded.holder ?? loaded.origin) ?? [])];
      const others = new Map(family.filter(([other]) => other !== key));
      const item: Case = {
        key,
        data: data.get(key),
        posting: structuredClone(loaded),
        others,
        answers: new Map(),
      };
      this.#entries.set(item, { loaded, saved: loaded });
      return item;
    });
  }

  /** A case's entry as it was when it was loaded. */
  loaded(item: Case): Posting {
    return this.#entries.get(item)?.loaded as Posting;
  }

  save(cases: readonly Case[]): Promise<void> {
    return this.#inTurn(() => this.#commit(cases));
  }

  saveUnderLease(cases: readonly Case[]): Promise<void> {
    return this.#inTurn(() => this.#commit(cases, true));
  }

  async known(keys: readonly string[]): Promise<ReadonlySet<string>> {
    return new Set((await this.#delivery.ledger.get(keys)).keys());
  }

  /** Once a commit has failed, so does every later one. */
  #inTurn(commit: () => Promise<void>): Promise<void> {
    this.#lastCommit = this.#lastCommit.then(commit);
    return this.#lastCommit;
  }

  async #commit(cases: readonly Case[], always = false): Promise<void> {
    const { ledger } = this.#delivery;
    const [edits, before] = [new Map<string, Posting | undefined>(), new Map<string, Posting | undefined>()];
    for (const item of cases) {
      const entries = this.#entries.get(item) as { loaded: Posting; saved: Posting | undefined };
      const entry = isVoid(item) ? undefined : this.#entryOf(item, entries.saved);
      if (sameJson(entry, entries.saved)) continue;
      edits.set(item.key, entry);
      before.set(item.key, entries.saved);
      entries.saved = entry;
    }
    const progress = progressOf(ledger.delivery);
    if (!always && !edits.size && sameJson(this.numbering, progress.numbering ?? {})) return;
    const watchUntil = Math.max(
      progress.watchUntil ?? 0,
      ...cases.map(({ posting }) => posting.watchUntil ?? 0),
    );
    const documents = { ...progress, numbering: this.numbering, watchUntil: watchUntil || undefined };
    await ledger.save({ documents }, edits, before);
  }

  #entryOf(item: Case, saved: Posting | undefined): Posting {
    const { posting, data } = item;
    const same = [this.loaded(item), saved].find((entry) => entry?.state === posting.state);
    const change = isSetAside(posting)
      ? { data: data ?? posting.sent ?? '{}', deleted: data === undefined }
      : undefined;
    return structuredClone({ ...posting, at: same?.at ?? this.#delivery.writer.clock.now(), change });
  }
}
