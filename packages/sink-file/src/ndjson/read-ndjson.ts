import { parseExactJson, readAs, SyncError } from '@sync/core';
import { fileLimits, tooLarge } from '../disk/limits.ts';
import { readText } from '../disk/read-text.ts';
import type { FileRecord, Reading } from '../format.ts';
import { readValue } from '../values/read-value.ts';

export async function* readNdjson(reading: Reading): AsyncGenerator<FileRecord[]> {
  const { path, encoding } = reading;
  let line = 0;
  const parseAll = (texts: string[]) =>
    texts.flatMap((text) => {
      line++;
      return text.trim() ? [withTypes(parseLine(text, path, line), reading, line)] : [];
    });

  let unfinished = '';
  for await (const chunk of readText(path, encoding)) {
    const texts = chunk.split('\n');
    texts[0] = unfinished + texts[0];
    if (texts[0].length > fileLimits.recordBytes) {
      throw tooLarge(`${path}, line ${line + 1}`, fileLimits.recordBytes, 'Put each record on its own line.');
    }
    unfinished = texts.pop() ?? '';
    yield parseAll(texts);
  }
  yield parseAll([unfinished]);
}

function withTypes(record: FileRecord, { path, types, dateOrder }: Reading, line: number): FileRecord {
  for (const [field, type] of types) {
    const text = type === 'json' || !Object.hasOwn(record, field) ? undefined : readAs.string(record[field]);
    if (text === undefined) continue;
    const typed = readValue(text, type, { decimalMark: '.', dateOrder });
    if ('problem' in typed)
      throw new SyncError('BAD_FILE', `${path}, line ${line}: "${field}" ${typed.problem}`);
    record[field] = typed.value;
  }
  return record;
}

function parseLine(text: string, path: string, line: number): FileRecord {
  let value: unknown;
  try {
    value = parseExactJson(text);
  } catch (error) {
    if (error instanceof SyncError)
      throw new SyncError(error.code, `${path}, line ${line}: ${error.message}`);
  }
  if (value && typeof value === 'object' && !Array.isArray(value)) return value as FileRecord;
  throw new SyncError(
    'BAD_FILE',
    `${path}, line ${line}: ${JSON.stringify(text.slice(0, 40))} does not begin a whole JSON object. Put one object on each line, and check that the file is not cut short.`,
  );
}
