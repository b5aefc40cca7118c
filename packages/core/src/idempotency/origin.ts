// An origin names a source record: its encoded id, with a suffix in the two cases where the id is not enough.
// Both suffixed forms start with a quote and do not end with one, so no encoded key can equal them.

const TWIN = /^"twin:\d+:(.*)#$/s;
const NAMELESS = '"nameless:';

/** The origin of the `nth` record that a read gave under one id. */
export const twinOrigin = (id: string, nth: number): string => `"twin:${nth}:${id}#`;

/** The origin of a record that has no usable id. */
export const namelessOrigin = (fingerprint: string): string => `${NAMELESS}${fingerprint}#`;

export const isNameless = (origin: string): boolean => /^"nameless:[\w-]{1,64}#$/.test(origin);

/** The encoded id in an origin, without the suffix that tells apart records with the same id. */
export const idIn = (origin: string): string => TWIN.exec(origin)?.[1] ?? origin;

/** Whether the origin is an id, by which the source can be asked for the record. */
export const isId = (origin: string): boolean => !(origin.startsWith('"') && origin.endsWith('#'));
