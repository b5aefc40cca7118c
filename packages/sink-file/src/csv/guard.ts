import { excelLimits, significantDigits } from '../excel.ts';
import { mangled, type Unreadable } from '../table/row.ts';

// CSV has no types, so Excel evaluates what looks like a formula and rewrites what looks like a number or a
// date, in quotes or not. An apostrophe in front stops the first, and a tab behind, which does not show, the second.

const FORMULA = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r`])|^'+\d+$/;
const MONTH =
  /jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember|t)?|oct(ober)?|(nov|dec)(ember)?/i;
const NUMBER_OR_DATE = /^[\d\s.,:/%+()$¥￥年月日e-]+$/i;
// What Excel reads as it was meant, and shows whole.
const HARMLESS_NUMBER = /^-?(?:0|[1-9]\d{0,10})(?:\.\d+)?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?$/;

const isHarmless = (text: string) =>
  ISO_DATE.test(text) ||
  (HARMLESS_NUMBER.test(text) &&
    (text.length <= excelLimits.digits || significantDigits(text) <= excelLimits.digits));

const looksNumeric = (text: string) => /\d/.test(text) && NUMBER_OR_DATE.test(text.replace(MONTH, ''));

/** Matches a formula, or text that our reader would mistake for an export's padding and strip. */
function needsApostrophe(text: string): boolean {
  if (FORMULA.test(text) || text.endsWith('\t')) return true;
  const bare = text.replace(/^'+/, '');
  return bare !== bare.trim() && looksNumeric(bare);
}

/** Text that Excel will neither evaluate nor rewrite. */
export function guard(text: string): string {
  if (isHarmless(text)) return text;
  if (needsApostrophe(text)) return `'${text}`;
  return looksNumeric(text) ? `${text}\t` : text;
}

/** Undoes {@link guard}, and the guards that other programs' exports use: `="0012"`, and a tab at either end. */
function unguard(cell: string): string | Unreadable {
  if (cell.startsWith("'")) return needsApostrophe(cell) ? cell.slice(1) : cell;
  if (cell.startsWith('=')) return /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;
  if (cell.startsWith('\t') || cell.endsWith('\t')) return cell.trim();
  // How Excel saves a number of twelve digits or more.
  return /^\d(?:[.,]\d{1,14})?E\+(?:1[1-9]|[2-9]\d)$/i.test(cell) ? mangled(cell) : cell;
}

/** A row without its guards. WeChat Pay's statements put a backtick before every value. */
export const unguardRow = (cells: string[]): (string | Unreadable)[] =>
  cells.length > 1 && cells.every((cell) => cell === '' || cell.startsWith('`'))
    ? cells.map((cell) => cell.slice(1))
    : cells.map(unguard);
