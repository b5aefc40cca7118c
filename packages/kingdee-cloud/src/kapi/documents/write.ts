import { type Call, type DocumentAnswer, SyncError } from '@sync/core';
import type { Connection } from '../connection.ts';
import type { Row } from '../fields.ts';

/** The codes of a call that was turned away before it ran: a bad parameter, path, method or content type. */
const NOTHING_DONE = /^(400|603|404|405|415)$/;

/** The shape of a row's errors is not published, so all their text is kept. */
const textsIn = (value: unknown): string[] =>
  typeof value === 'object'
    ? Object.values(value ?? {}).flatMap(textsIn)
    : typeof value === 'string' && value
      ? [value]
      : [];

/** The rows' results, which come in the envelope or without one. */
function resultsIn(reply: unknown): Row[] | undefined {
  const { result, data } = Object(reply);
  return [result, data?.result].find(Array.isArray)?.map(Object);
}

/** A success names the number that the server holds. */
type Answer = DocumentAnswer & { number?: unknown };

function answersIn(results: Row[], keys: string[]): Answer[] {
  return results.flatMap(({ billIndex, billStatus, id, number, errors }): Answer[] => {
    const key = keys.find((it) => it === number) ?? keys[Number.parseInt(String(billIndex), 10)];
    if (key === undefined) return [];
    if (String(billStatus) === 'true') return id ? [{ key, id: String(id), number }] : [{ key }];
    return String(billStatus) === 'false'
      ? [{ key, refused: textsIn(errors).join('; ') || 'The server gave no reason.' }]
      : [];
  });
}

/** Makes one call that writes the documents with these keys, and gives what the server said of each. It is never sent twice. */
export async function write(
  connection: Connection,
  path: string,
  data: object,
  keys: string[],
  call: Call,
): Promise<Answer[]> {
  if (!keys.length) return [];
  try {
    const reply = await connection.send({ method: 'POST', path, json: { data }, idempotent: false }, call);
    return answersIn(resultsIn(reply) ?? [], keys);
  } catch (error) {
    if (!(error instanceof SyncError)) throw error;
    // Some rows may have succeeded, under any code.
    const results = resultsIn(error.reply);
    if (results?.length) return answersIn(results, keys);
    const isRefused =
      error.code === 'REQUEST_REFUSED' &&
      error.vendorCode &&
      (keys.length === 1 || NOTHING_DONE.test(error.vendorCode));
    if (!isRefused) throw error;
    const refused = String(Object(error.reply).message || error.message);
    return keys.map((key) => ({ key, refused }));
  }
}
