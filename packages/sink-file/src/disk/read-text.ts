import { createReadStream } from 'node:fs';
import { SyncError } from '@sync/core';

/** The text of a file, in chunks, without its byte-order mark. */
export async function* readText(path: string, encoding: string): AsyncGenerator<string> {
  // GB18030 contains these. Node's own GBK lacks rare characters, and lets invalid bytes through.
  const decoder = new TextDecoder(encoding.replace(/^(gbk|gb2312)$/i, 'gb18030'), { fatal: true });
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
  let first = true;
  for await (const bytes of createReadStream(path)) {
    // UTF-8 often decodes without error in another encoding, which would garble it silently.
    if (first && decoder.encoding !== 'utf-8' && bytes.toString('utf8', 0, 3) === '\ufeff')
      throw new SyncError(
        'BAD_FILE',
        `${path} says that it is UTF-8, not ${encoding}. Leave out "encoding".`,
      );
    first = false;
    yield decode(bytes);
  }
  yield decode();
}
