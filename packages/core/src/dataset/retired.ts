import { encodeKey } from '../idempotency/key.ts';
import { term, valueText } from './terms.ts';

// The `retired` shelf is for sinks that know a record by a field of their own, such as a SKU code. When a record's
// value changes, the old record stands there: live while the guard holds its delete, and as a tombstone once it is due.

/** The text of a stored record's field. */
export const valueIn = (data: string, field: string): string | undefined =>
  valueText(JSON.parse(data)[field]);

/** The key under which a value's delete is kept and sent. */
export const retiredKey = (value: string): string => encodeKey(['retired', term(value)]);
