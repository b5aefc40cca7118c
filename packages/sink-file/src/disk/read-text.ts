import { createReadStream } from 'node:fs';
import { SyncError } from '@sync/core';

/** The text of a file, in chunks, without its byte-order mark. */
export async function* readText(path: string, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (bytes?: Uint8Array) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new SyncError(
        'BAD_FILE',
        `${path} is not ${encoding} text, or is cut short. Set "encoding" to the one it was saved in: Chinese Excel saves "CSV" as 'gbk', "CSV UTF-8" as 'utf-8' and "Unicode Text" as 'utf-16le'.`,
      );
    }
  };
  for await (const bytes of createReadStream(path)) yield decode(bytes);
  yield decode();
}
