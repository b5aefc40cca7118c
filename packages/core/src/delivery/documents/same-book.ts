import { LedgerReader, type LedgerSource } from '../../dataset/ledger.ts';
import type { DocumentTarget } from '../../documents/document-sink.ts';
import type { WantedDocument } from '../../documents/document-system.ts';
import { find } from '../../documents/look-up.ts';
import { numberOf } from '../../documents/recognise.ts';
import { fingerprint } from '../../idempotency/fingerprint.ts';
import type { Postings } from './postings.ts';

/**
 * How many known documents are looked up to recognise an account book: enough that people will not have deleted them
 * all.
 */
const WITNESSES = 20;

/** Some of the documents that have been seen in the system. */
async function witnessesIn(ledger: LedgerReader, most: number): Promise<WantedDocument<unknown>[]> {
  const witnesses: WantedDocument<unknown>[] = [];
  for await (const entries of ledger.entries()) {
    for (const [key, { remoteId, reached, sent, need }] of entries as Postings) {
      if (!reached || !sent || need === 'removed') continue;
      if (witnesses.push({ key, id: remoteId, record: JSON.parse(sent) }) === most) return witnesses;
    }
  }
  return witnesses;
}

/**
 * Whether a sink with a new id posts into the ledger's own account book, at another address. A test site may give its
 * book the same name, so it must also show a document of the ledger's, if there is any.
 */
export async function isSameBook(
  target: DocumentTarget,
  dataset: LedgerSource,
  signal: AbortSignal,
): Promise<boolean> {
  const { sink, book, former = {} } = dataset.state.delivery?.documents ?? {};
  if (sink === target.id || !book || book !== target.book || fingerprint(target.id) in former) return false;
  const witnesses = await witnessesIn(new LedgerReader(dataset), Math.min(WITNESSES, target.batchSize));
  if (!witnesses.length) return true;
  const found = await find({ target, call: { signal, onRequest() {} } }, witnesses);
  return witnesses.some(({ key, id }) => found.get(key)?.some((it) => it.id === id && numberOf(it) === key));
}
