import { LedgerReader } from '../../dataset/ledger.ts';
import type { Writer } from '../../dataset/writer.ts';
import { hasDocument, type Posting } from '../../documents/posting.ts';
import { changesIn } from './intake.ts';
import type { Postings } from './postings.ts';

const isToSend = (posting: Posting) =>
  posting.state === 'pending' && !posting.excused && (posting.holder !== undefined || hasDocument(posting));

/** How many keys a document sink would be asked about, were the draft published. */
export async function countDocuments(writer: Writer, takenIn: number): Promise<number> {
  const ledger = new LedgerReader(writer);
  const keys = new Set<string>();
  const note = (postings: Postings) => {
    writer.activity++;
    for (const [key, posting] of postings) keys[isToSend(posting) ? 'add' : 'delete'](key);
  };
  for await (const entries of ledger.entries(['pending'])) note(entries as Postings);
  const range = { stored: writer.stored, ledger, from: takenIn, to: writer.version + 1, now: 0 };
  for await (const { edits } of changesIn(range)) note(edits);
  return keys.size;
}
