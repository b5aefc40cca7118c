import {
  type Call,
  type DocumentAnswer,
  type DocumentOptions,
  type DocumentSink,
  defineDocumentSink,
  documentOptionsShape,
  fingerprint,
  type KnownDocument,
  type OutgoingDocument,
  parseOptions,
  readAs,
  SyncError,
} from '@sync/core';
import { z } from 'zod';
import { isDataError } from '../gateway/envelope.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { OUR_MARK } from '../trade/other-movements.ts';
import { movementFinder, type Site } from './find.ts';
import { contentOf, faultIn, type JushuitanMovement, movementSchema } from './movement.ts';

/** Options of `movements()`. */
export interface JushuitanMovementsOptions extends Omit<DocumentOptions, 'until'> {
  /** `audited`, the default, confirms each new document, which moves the stock. `saved` leaves that to a person. */
  until?: 'saved' | 'audited';
}

const schema = z.strictObject({
  ...documentOptionsShape,
  until: z.enum(['saved', 'audited']).default('audited'),
});

// Each is created by a call of its own, so a batch takes about twelve seconds of the quota.
const BATCH_SIZE = 20;
const TURNED_AWAY = ['AUTH_FAILED', 'PERMISSION_DENIED', 'CLOCK_SKEW', 'RATE_LIMITED', 'QUOTA_EXHAUSTED'];

/** Makes a call for each document in turn, so that goods come in before they go out. */
async function inTurn<Document extends { key: string }>(
  documents: Document[],
  { signal }: Call,
  send: (document: Document) => Promise<string | undefined>,
): Promise<DocumentAnswer[]> {
  const answers: DocumentAnswer[] = [];
  for (const [at, document] of documents.entries()) {
    const { key } = document;
    if (signal.aborted) {
      answers.push({ key, refused: 'Its turn did not come in time, so it was not sent.' });
      continue;
    }
    try {
      answers.push({ key, id: await send(document) });
    } catch (error) {
      if (!(error instanceof SyncError)) continue;
      const turnedAway = TURNED_AWAY.includes(error.code);
      // To throw says that nothing of this batch was written.
      if (turnedAway && at === 0) throw error;
      if (turnedAway || error.notCarriedOut || isDataError(error))
        answers.push({ key, refused: error.message });
    }
  }
  return answers;
}

export function movementsSink(
  gateway: Gateway,
  options: JushuitanMovementsOptions,
): DocumentSink<JushuitanMovement> {
  const { until, ...settings } = parseOptions('movements', schema, options);

  async function create({ record }: OutgoingDocument<JushuitanMovement>, call: Call) {
    const movement = movementSchema.parse(record);
    const remark = `${movement.remark ?? ''} ${OUR_MARK}`.trim();
    const biz = { ...movement, remark, is_confirm: until === 'audited' && movement.is_confirm };
    const data = await gateway.request({ path: '/open/jushuitan/otherinout/upload', biz }, call);
    const id = readAs.string(Object(Object(data).data ?? data).io_id);
    return Number(id) ? id : undefined;
  }

  async function cancel({ stored }: KnownDocument<JushuitanMovement, Site>, call: Call) {
    const biz = { io_ids: [stored.id], wms_co_id: readAs.integer(stored.extra) };
    await gateway.request({ path: '/open/jushuitan/otherinout/cancel', biz }, call);
    return stored.id;
  }

  // The upload itself confirms a document, so there is no later step.
  return defineDocumentSink<JushuitanMovement, Site>({
    ...settings,
    id: `jushuitan/movements/${fingerprint(gateway.scope)}`,
    book: `jushuitan/movements/${fingerprint(gateway.scope.appKey)}`,
    batchSize: BATCH_SIZE,
    check: faultIn,
    contentOf,
    find: movementFinder(gateway),
    create: (documents, call) => inTurn(documents, call, (document) => create(document, call)),
    withdraw: (documents, call) => inTurn(documents, call, (document) => cancel(document, call)),
  });
}
