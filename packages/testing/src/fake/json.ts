// A noncharacter, which JSON.stringify leaves as it is and no test data holds.
const MARK = '\ufdd0';
const MARKED = /"\ufdd0([-+.\deE]+)"/g;

/** A number that {@link jsonText} writes digit for digit, such as a 19-digit id or `2.0000000000`. */
export interface RawNumber {
  readonly digits: string;
  toJSON(): string;
}

/** Marks digits to be written as a bare JSON number. */
export const rawNumber = (digits: string | number | bigint): RawNumber => ({
  digits: String(digits),
  toJSON: () => `${MARK}${digits}`,
});

/** `JSON.stringify`, with each {@link rawNumber} as a bare number. */
export const jsonText = (value: unknown): string => JSON.stringify(value).replace(MARKED, '$1');

/** A JSON reply, written with {@link jsonText}. */
export function jsonResponse(value: unknown, init: ResponseInit = {}): Response {
  const response = new Response(Buffer.from(jsonText(value)), init);
  if (!response.headers.has('content-type')) {
    response.headers.set('content-type', 'application/json;charset=utf-8');
  }
  return response;
}
