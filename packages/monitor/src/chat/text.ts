/** The smallest of the three robots' limits is 2,048 bytes. */
export const MESSAGE_BYTES = 2000;

const ELLIPSIS = '…';

/** Swaps the marks that would ping people for their full-width twins, which read the same. */
export const withoutMentions = (text: string): string =>
  text.replaceAll('<', '＜').replace(/@(?=(all|everyone|here|channel)\b|所有人)/gi, '＠');

/** Cuts text to `bytes` of UTF-8, between characters. */
export function cut(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes - Buffer.byteLength(ELLIPSIS)));
  return text.slice(0, read) + ELLIPSIS;
}
