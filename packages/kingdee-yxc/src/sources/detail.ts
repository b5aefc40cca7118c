import { type Call, SyncError } from '@sync/core';
import { failedInBook, refusedByBook } from '../gateway/errors.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { asText, isBlank } from '../records/fields.ts';
import { isRow, type Row } from '../records/row.ts';

/** The record, or `unclear` if the reply neither holds it nor says that it is gone, or neither if it is gone. */
export interface DetailAnswer {
  detail?: Row;
  unclear?: string;
}

/** Asks for one record by id. A passing fault or a lack of permission is thrown, never taken for an answer. */
export async function askDetail(
  gateway: Gateway,
  path: string,
  id: string,
  call: Call,
): Promise<DetailAnswer> {
  try {
    const detail = await gateway.detail(path, { id }, call);
    if (isBlank(detail) || (isRow(detail) && detail.id === '')) return {};
    if (isRow(detail) && asText(detail.id ?? id) === id) return { detail };
    return { unclear: `${path} answered with something other than record ${id}. Check the path.` };
  } catch (error) {
    if (refusedByBook(error)) return { unclear: error.message };
    throw error;
  }
}

/** Whether a record still exists; `undefined` if the answer is unclear, and the list must be read again. */
export async function stillExists(gateway: Gateway, path: string, id: string, call: Call) {
  try {
    const { detail, unclear } = await askDetail(gateway, path, id, call);
    return unclear ? undefined : detail !== undefined;
  } catch (error) {
    // "System error" may be how a missing id is answered, and must not hold up deletes for ever.
    if (failedInBook(error)) return undefined;
    // Nor must a bare 404, or a site that has no such detail API.
    if (error instanceof SyncError && error.code === 'REQUEST_REFUSED') return undefined;
    throw error;
  }
}
