import type { Cell } from '@sync/sql';

const TEXT_OID = 25;
const NULL_LENGTH = -1;

/** A `text[]` in PostgreSQL's binary form, which neither side has to escape or parse. */
export function textArray(cells: readonly Cell[]): Buffer {
  const texts = cells.map((cell) => (cell === null ? null : String(cell)));
  // Dimensions, whether any element is null, the elements' type, their number and the first one's index.
  const header = [1, Number(texts.includes(null)), TEXT_OID, texts.length, 1];
  const buffer = Buffer.allocUnsafe(
    texts.reduce((bytes, text) => bytes + 4 + Buffer.byteLength(text ?? ''), 4 * header.length),
  );
  let end = header.reduce((offset, word) => buffer.writeInt32BE(word, offset), 0);
  for (const text of texts) {
    const length = text === null ? 0 : buffer.write(text, end + 4);
    end = buffer.writeInt32BE(text === null ? NULL_LENGTH : length, end) + length;
  }
  return buffer;
}
