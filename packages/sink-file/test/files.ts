import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { readAll } from '@sync/core';
import { fileSink, fileSource } from '@sync/sink-file';
import { onTestFinished } from 'vitest';
import { ZipFile } from 'yazl';

/** A path in a folder that lasts for one test. With `content`, the file is written. */
export function scratch(name, content?) {
  const folder = mkdtempSync(join(tmpdir(), 'sync-file-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const read = (path, options?) => readAll(fileSource(path, options));

/** The records of a file, and the warnings that reading it gave. */
export async function readWithWarnings(path, options?) {
  const [records, warnings] = [[], []];
  const context = { signal: new AbortController().signal, warn: (message) => warnings.push(message) };
  for await (const page of fileSource(path, options).read(context)) records.push(...page.records);
  return { records, warnings };
}

export const changesOf = (records) =>
  records.map((record, index) => ({ op: 'upsert', key: `k${index}`, record }));

export const contextOf = (names, signal = new AbortController().signal) => ({
  strategy: 'items',
  fields: names.map((name) => ({ name, type: 'string' })),
  signal,
});

/** Hands records to a file sink as the engine does. */
export function write(path, records, options?) {
  const batches = (async function* () {
    yield changesOf(records);
  })();
  return fileSink(path, options).replace(batches, contextOf([...new Set(records.flatMap(Object.keys))]));
}

export function zipOf(parts, options?) {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(parts)) zip.addBuffer(Buffer.from(text), name, options);
  zip.end();
  return buffer(zip.outputStream);
}

/**
 * The parts of a workbook as Excel lays them out, with shared strings. A cell is text, a number, null, or
 * `{ v, t, f, is, format }`, where `is` is inline text and a format is a built-in id or a pattern.
 */
export function workbookOf(sheets, { date1904 = false, hidden = [], merged = [] } = {}) {
  const strings = [];
  const formats = [0];
  const cellXml = (cell, reference) => {
    if (cell === null) return '';
    if (typeof cell === 'string') return `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    const { v, t = 'n', f, is, format = 0 } = typeof cell === 'number' ? { v: cell } : cell;
    const content =
      (f ? `<f>${f}</f>` : '') +
      (v === undefined ? '' : `<v>${v}</v>`) +
      (is === undefined ? '' : `<is><t>${is}</t></is>`);
    return `<c r="${reference}" t="${t}" s="${formats.push(format) - 1}">${content}</c>`;
  };
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, 'ABCDEFGH'[column] + (row + 1))).join('')}</row>`;
  const merges = merged.map((range) => `<mergeCell ref="${range}"/>`).join('');
  const names = Object.keys(sheets);
  const sheetParts = names.map((name, index) => [
    `xl/worksheets/s${index}.xml`,
    `<worksheet><sheetData>${sheets[name].map(rowXml).join('')}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`,
  ]);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="urn:test/${type}" Target="${target}"/>`;
  const entries = names.map(
    (name, index) =>
      `<sheet name="${name}" r:id="s${index}" state="${hidden.includes(name) ? 'hidden' : 'visible'}"/>`,
  );
  const custom = formats.map((format, index) =>
    typeof format === 'string' ? `<numFmt numFmtId="${200 + index}" formatCode='${format}'/>` : '',
  );
  const styles = formats.map(
    (format, index) => `<xf numFmtId="${typeof format === 'string' ? 200 + index : format}"/>`,
  );
  return {
    ...Object.fromEntries(sheetParts),
    '_rels/.rels': `<Relationships>${link('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr date1904="${date1904}"/><sheets>${entries.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, index) => link(`s${index}`, 'worksheet', `worksheets/s${index}.xml`)).join('')}
      ${link('a', 'styles', '/xl/styles.xml')}${link('b', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si>${text.startsWith('<') ? text : `<t>${text}</t>`}</si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${custom.join('')}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
  };
}
