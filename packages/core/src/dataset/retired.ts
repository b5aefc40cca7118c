import { encodeKey } from '../idempotency/key.ts';
import { term, valueText } from './terms.ts';

// The `retired` shelf is for sinks that know a record by a field of their own, such as a SKU code. When a record's code
// changes, the destination must delete the old code. The old record is stored here under that code: as a live entry
// while the guard holds the delete, and as a tombstone once the delete may be sent.

/** The text of a stored record's field. */
export const valueIn = (data: string, field: string): string | undefined =>
  valueText(JSON.parse(data)[field]);

/** The key under which a value's delete is kept and sent. */
export const retiredKey = (value: string): string => encodeKey(['retired', term(value)]);
