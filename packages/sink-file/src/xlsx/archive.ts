import { crc32 } from 'node:zlib';
import { limits, SyncError } from '@sync/core';
import sax from 'sax';
import { type Entry, openPromise } from 'yauzl';
import { fileLimits, tooLarge } from '../disk/limits.ts';

/** Receives a part's XML. Element names come without their prefix. */
export interface XmlHandlers {
  open(name: string, attributes: Record<string, string | undefined>): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** The zip file that a workbook is. */
export interface Archive {
  /** Parses one part, pausing after each chunk. */
  stream(part: string, limitBytes: number, handlers: XmlHandlers): AsyncGenerator<void>;
  /** Parses the whole of a part that is not a sheet. */
  parse(part: string, handlers: XmlHandlers): Promise<void>;
  close(): void;
}

// Without `strictEntities`, HTML's entities are read too.
const XML_ONLY = { position: false, strictEntities: true };

const SAVE_AS_CSV = 'Save the data as CSV, or split it.';

export async function openArchive(path: string): Promise<Archive> {
  const zip = await openPromise(path, { autoClose: false });
  const entries = new Map<string, Entry>();
  try {
    if (zip.entryCount > fileLimits.parts) {
      throw new SyncError('LIMIT_EXCEEDED', `${path} has over ${fileLimits.parts} parts. ${SAVE_AS_CSV}`);
    }
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  } catch (error) {
    zip.close();
    throw error;
  }

  async function* stream(part: string, limitBytes: number, handlers: XmlHandlers) {
    const entry = entries.get(part.toLowerCase());
    if (!entry) throw new Error(`it has no ${part}`);
    // yauzl stops a part that turns out larger than it declares, so the declared size can be trusted.
    const size = entry.uncompressedSize;
    if (size > limitBytes) throw tooLarge(`Unpacked, ${part} in ${path}`, limitBytes, SAVE_AS_CSV);
    if (size > fileLimits.smallPartBytes && size > entry.compressedSize * fileLimits.packingRatio) {
      const message = `${part} in ${path} unpacks to over ${fileLimits.packingRatio} times its size, as a zip bomb does. ${SAVE_AS_CSV}`;
      throw new SyncError('LIMIT_EXCEEDED', message);
    }
    const parser = boundedParser(`${part} in ${path}`, handlers);
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let checksum = 0;
    for await (const bytes of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(bytes, checksum);
      parser.write(decoder.decode(bytes, { stream: true }));
      yield;
    }
    if (checksum !== entry.crc32) throw new Error(`the checksum of ${part} is wrong`);
    parser.close();
    yield;
  }

  return {
    stream,
    async parse(part, handlers) {
      for await (const _ of stream(part, fileLimits.partBytes, handlers));
    },
    close: () => zip.close(),
  };
}

/** An XML parser that cannot be made to hold much: neither one endless text nor endless nesting. */
function boundedParser(place: string, { open, text, close }: XmlHandlers) {
  const parser = sax.parser(true, XML_ONLY);
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  let depth = 0;
  let sinceTag = 0;
  let afterReturn = false;
  parser.onerror = (error) => {
    throw error;
  };
  parser.onopentag = ({ name, attributes }) => {
    if (++depth > limits.nesting) throw new Error(`its XML is nested over ${limits.nesting} levels deep`);
    sinceTag = 0;
    open(local(name), attributes as Record<string, string>);
  };
  parser.onclosetag = (name) => {
    depth--;
    close?.(local(name));
  };
  if (text) {
    parser.ontext = text;
    parser.oncdata = text;
  }
  return {
    write(chunk: string): void {
      sinceTag += chunk.length;
      if (sinceTag > fileLimits.recordBytes)
        throw tooLarge(`A value of ${place}`, fileLimits.recordBytes, 'Shorten it.');
      // XML reads every line end as a line feed, which sax leaves to its caller.
      parser.write((afterReturn ? chunk.replace(/^\n/, '') : chunk).replace(/\r\n?/g, '\n'));
      afterReturn = chunk.endsWith('\r');
    },
    close: () => parser.close(),
  };
}
