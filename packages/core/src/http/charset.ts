/** A reply, read whole and not yet decoded. */
export interface RawReply {
  status: number;
  headers: Headers;
  bytes: Uint8Array;
}

/** The charset that a reply declares, or else UTF-8. */
export const charsetOf = (headers: Headers): string =>
  /;\s*charset\s*=\s*["']?([\w:.-]+)/i.exec(headers.get('content-type') ?? '')?.[1] ?? 'utf-8';

/** A reply's text, or `undefined` if its charset is unknown or its bytes are not valid in it. */
export function textOf({ headers, bytes }: RawReply): string | undefined {
  // The Encoding Standard reads these as GB18030, which contains them. Node's own GBK lets invalid bytes through.
  const charset = charsetOf(headers).replace(/^(gbk|gb2312)$/i, 'gb18030');
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    // Unless it streams, Node 20 is slower, and misreads the bytes 0x80 to 0x9F of Windows-1252.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}
