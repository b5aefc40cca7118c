import { type Call, type DocumentAnswer, SyncError } from '@sync/core';
import type { Connection } from '../connection.ts';
import { valueAt } from './content.ts';
import { isId } from './select.ts';

/** A document of a call, with its id once it has one. */
export interface Named {
  key: string;
  id?: string;
}

/** The codes of a call that was turned away before any document was looked at: a bad operation, form or parameter. */
const NOTHING_DONE = ['3', '5', '8'];
/** The database failed, perhaps as it was committing. */
const OUTCOME_UNKNOWN = '6';

const listAt = (values: unknown, key: string): unknown[] => [valueAt(values, key) ?? []].flat();
const textAt = (values: unknown, key: string) => String(valueAt(values, key) ?? '');

/** The status comes alone or in a list, and under `Result` or not. */
function statusIn(reply: unknown): unknown {
  const [body] = [reply].flat(2);
  return valueAt(valueAt(body, 'Result') ?? body, 'ResponseStatus');
}

const wordsOf = (errors: unknown[]) =>
  errors
    .map((error) => [textAt(error, 'FieldName'), textAt(error, 'Message')].filter(Boolean).join(': '))
    .join('; ') || 'The server gave no reason.';

/** Reads both lists, whatever `IsSuccess` says. A document that is in neither gets no answer. */
function answersIn(status: unknown, documents: Named[]): DocumentAnswer[] {
  const placeOf = (item: unknown) =>
    documents.length === 1 ? documents[0] : documents[Number.parseInt(textAt(item, 'DIndex'), 10)];
  const answers = new Map<string, DocumentAnswer>();
  const errors = textAt(status, 'MsgCode') === OUTCOME_UNKNOWN ? [] : listAt(status, 'Errors');
  for (const document of documents) {
    const own = errors.filter((error) => placeOf(error) === document);
    if (own.length) answers.set(document.key, { key: document.key, refused: wordsOf(own) });
  }
  for (const success of listAt(status, 'SuccessEntitys')) {
    const [id, number] = [textAt(success, 'Id'), textAt(success, 'Number')];
    // Results are matched by id or number. The position in the call is used only if the server replaced our number.
    const document = documents.find((it) => (it.id ? it.id === id : it.key === number)) ?? placeOf(success);
    if (document && isId(id) && (document.id ?? id) === id)
      answers.set(document.key, { key: document.key, id });
  }
  return [...answers.values()];
}

/** Makes one call that writes `documents`, and gives what the server said of each. It is never sent twice. */
export async function write(
  connection: Connection,
  operation: string,
  json: object,
  documents: Named[],
  call: Call,
): Promise<DocumentAnswer[]> {
  if (!documents.length) return [];
  try {
    return answersIn(statusIn(await connection.send(operation, { json }, call)), documents);
  } catch (error) {
    if (!(error instanceof SyncError)) throw error;
    const status = statusIn(error.reply);
    const landed = listAt(status, 'SuccessEntitys').length > 0;
    if (!landed && NOTHING_DONE.includes(error.vendorCode ?? '')) {
      const refused = wordsOf(listAt(status, 'Errors'));
      return documents.map(({ key }) => ({ key, refused }));
    }
    const concernsAccount = !landed && error.code !== 'REQUEST_REFUSED' && error.code !== 'UNAVAILABLE';
    const answers = concernsAccount ? [] : answersIn(status, documents);
    if (answers.length || landed) return answers;
    throw error;
  }
}
