import { posix } from 'node:path';
import { getFormatFromId } from 'numfmt';
import { fileLimits, tooLarge } from '../disk/limits.ts';
import type { Archive } from './archive.ts';
import { unescapeText } from './escape.ts';
import { type NumberReader, numberReader } from './number.ts';

export interface SheetEntry {
  name: string;
  part: string;
  hidden: boolean;
}

export interface CellStyle {
  readNumber: NumberReader;
  /** The text was typed after an apostrophe, so its padding is meant. */
  literal: boolean;
}

/** What is needed to read any sheet of a workbook. */
export interface Workbook {
  archive: Archive;
  sheets: SheetEntry[];
  /** The shared strings, still escaped. */
  strings: string[];
  styles: CellStyle[];
  /** The workbook asks to be recalculated on opening, so its formulas' saved results may be placeholder zeros. */
  uncalculated: boolean;
}

const isTrue = (flag?: string) => flag === '1' || flag === 'true';

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const main = (await linksOf(archive, '')).find(({ type }) => type === 'officeDocument');
  if (!main) throw new Error('it has no workbook');
  const links = await linksOf(archive, main.part);
  const partOf = (wanted: string) => links.find(({ type }) => type === wanted)?.part;
  const worksheets = new Map(
    links.filter(({ type }) => type === 'worksheet').map(({ id, part }) => [id, part]),
  );
  const sheets: SheetEntry[] = [];
  const listed = new Set<string>();
  let date1904 = false;
  let uncalculated = false;
  await archive.parse(main.part, {
    open(name, attributes) {
      if (name === 'workbookPr') date1904 ||= isTrue(attributes.date1904);
      if (name === 'calcPr') uncalculated = isTrue(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const part = worksheets.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
      const hidden = (attributes.state ?? 'visible') !== 'visible';
      if (!part) return;
      if (listed.has(part)) throw new Error(`it lists ${part} twice`);
      if (listed.add(part).size > fileLimits.parts)
        throw new Error(`it lists over ${fileLimits.parts} sheets`);
      sheets.push({ name: unescapeText(attributes.name ?? ''), part, hidden });
    },
  });
  const [strings, styles] = [partOf('sharedStrings'), partOf('styles')];
  return {
    archive,
    sheets,
    uncalculated,
    strings: strings ? await readStrings(archive, strings) : [],
    styles: styles ? await readStyles(archive, styles, date1904) : [],
  };
}

/** The parts that a part points to. Their names are up to the program that saved the file. */
async function linksOf(archive: Archive, from: string) {
  const folder = posix.dirname(from);
  const links: { id?: string; type: string; part: string }[] = [];
  await archive.parse(posix.join(folder, '_rels', `${posix.basename(from)}.rels`), {
    open(_, { Id, Type, Target }) {
      if (Type && Target)
        links.push({ id: Id, type: posix.basename(Type), part: posix.resolve('/', folder, Target).slice(1) });
    },
  });
  return links;
}

/** Collects the text of one kind of element, without the phonetic hints that East Asian Excel adds. */
export function textCollector(element: 't' | 'v') {
  let value: string | undefined;
  let inValue = false;
  let inHint = false;
  return {
    open(name: string): void {
      if (name === 'rPh') inHint = true;
      inValue = !inHint && name === element;
      if (inValue) value ??= '';
    },
    text(text: string): void {
      if (!inValue) return;
      value += text;
      if (Number(value?.length) > fileLimits.recordBytes)
        throw tooLarge('A cell', fileLimits.recordBytes, 'Shorten it.');
    },
    close(name: string): void {
      if (name === 'rPh') inHint = false;
      inValue = false;
    },
    take(): string | undefined {
      const taken = value;
      value = undefined;
      return taken;
    },
  };
}

async function readStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const value = textCollector('t');
  await archive.parse(part, {
    open: value.open,
    text: value.text,
    close: (name) => (name === 'si' ? strings.push(value.take() ?? '') : value.close(name)),
  });
  return strings;
}

async function readStyles(archive: Archive, part: string, date1904: boolean): Promise<CellStyle[]> {
  const readers = new Map<number, NumberReader>();
  const styles: CellStyle[] = [];
  let list = '';
  await archive.parse(part, {
    open(name, { numFmtId, formatCode = '', quotePrefix }) {
      const id = Number(numFmtId ?? 0);
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) list = name;
      if (list === 'numFmts' && name === 'numFmt') readers.set(id, numberReader(formatCode, date1904));
      if (list !== 'cellXfs' || name !== 'xf') return;
      // The built-in formats of East Asian editions include dates that others lack.
      const readNumber = readers.get(id) ?? numberReader(getFormatFromId(id, 'zh-CN'), date1904);
      readers.set(id, readNumber);
      styles.push({ readNumber, literal: isTrue(quotePrefix) });
    },
  });
  return styles;
}
