import { SyncError } from '@sync/core';
import { sheetName } from '../excel.ts';
import type { FileRecord, Reading } from '../format.ts';
import { plain, textsOf } from '../table/cells.ts';
import { rowNaming, SAMPLE_ROWS } from '../table/header.ts';
import { recordsIn } from '../table/records.ts';
import type { Row } from '../table/row.ts';
import { type Archive, openArchive } from './archive.ts';
import { readSheet } from './read-sheet.ts';
import { readWorkbook, type SheetEntry, type Workbook } from './workbook.ts';

export async function* readXlsx(reading: Reading): AsyncGenerator<FileRecord[]> {
  const { path } = reading;
  let archive: Archive | undefined;
  try {
    archive = await openArchive(path);
    const workbook = await readWorkbook(archive);
    for (const sheet of withParts(workbook, await chooseSheet(workbook, reading))) {
      const place = `${path}, sheet "${sheet.name}"`;
      yield* recordsIn({ place, rows: readSheet(workbook, sheet), rectangular: false }, reading);
    }
  } catch (error) {
    if (error instanceof SyncError || !(error instanceof Error) || 'syscall' in error) throw error;
    throw new SyncError(
      'BAD_FILE',
      `${path} is cut short, has a password or is no XLSX workbook (${error.message}). Save it again as an Excel Workbook, with no password.`,
      { cause: error },
    );
  } finally {
    archive?.close();
  }
}

/** A sheet, and those that carry on its rows past Excel's last. */
function withParts({ sheets }: Workbook, first: SheetEntry): SheetEntry[] {
  const following = sheets.slice(sheets.indexOf(first));
  const end = following.findIndex(
    ({ name }, index) => index > 0 && name !== sheetName(first.name, index + 1),
  );
  return end < 0 ? following : following.slice(0, end);
}

async function chooseSheet(workbook: Workbook, reading: Reading): Promise<SheetEntry> {
  const { path, sheet } = reading;
  const fitting = sheet
    ? workbook.sheets.filter(({ name }) => plain(name) === plain(sheet))
    : await likeliest(workbook, reading);
  const chosen = fitting.length > 1 ? fitting.find(({ name }) => name === sheet) : fitting[0];
  if (chosen) return chosen;
  const names = JSON.stringify((fitting.length ? fitting : workbook.sheets).map(({ name }) => name));
  const problem = fitting.length ? 'several tables' : sheet ? `no sheet "${sheet}"` : 'no visible sheet';
  throw new SyncError('BAD_FILE', `${path} has ${problem}. Set "sheet" to one of ${names}.`);
}

/** The visible sheets that are most like the table wanted: a cover or an empty sheet is not. */
async function likeliest(workbook: Workbook, { path, known, warn }: Reading): Promise<SheetEntry[]> {
  const visible = workbook.sheets.filter(({ hidden }) => !hidden);
  const parts = new Set(visible.flatMap((sheet) => withParts(workbook, sheet).slice(1)));
  const sheets = visible.filter((sheet) => !parts.has(sheet));
  if (sheets.length < 2) return sheets;
  const ranks: number[] = [];
  for (const sheet of sheets) {
    let sample: Row[] = [];
    for await (const rows of readSheet(workbook, sheet)) {
      sample = sample.concat(rows).slice(0, SAMPLE_ROWS);
      if (sample.length === SAMPLE_ROWS) break;
    }
    const signs = [sample[0], sample.find((row) => textsOf(row).length > 1), rowNaming(sample, known)];
    ranks.push(signs.findLastIndex(Boolean));
  }
  const best = Math.max(...ranks);
  const likely = best < 0 ? sheets.slice(0, 1) : sheets.filter((_, index) => ranks[index] === best);
  if (likely.length === 1 && !known.length && ranks.some((rank) => rank >= 0 && rank < best))
    warn(`Of ${path}, only the sheet "${likely[0]?.name}" was read. To be sure, set "sheet" or "key".`);
  return likely;
}
