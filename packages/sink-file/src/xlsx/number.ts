import { plainNumber } from '@sync/core';
import { format, getFormatInfo } from 'numfmt';
import { excelLimits, significantDigits } from '../excel.ts';
import { mangled, type Unreadable } from '../table/row.ts';

/** Turns the number that a cell stores into the text that it stands for. */
export type NumberReader = (stored: string) => string | Unreadable;

const DAYS_FROM_1900_TO_1904 = 1462;
const DOUBLE_DIGITS = 17;

/** A number's own digits, whatever the cell rounds it to for show. */
export const readPlainNumber: NumberReader = (stored) => {
  const number = Number(stored);
  if (!Number.isFinite(number)) return stored;
  const shortest = number.toString();
  if (shortest.length <= excelLimits.digits && !shortest.includes('e')) return shortest;
  if (Math.abs(number) >= 10 ** excelLimits.digits) {
    // Only a program other than Excel stores more digits, and they are its own unless a double made them.
    const whole = /^-?[\d.]+$/.test(stored) && significantDigits(stored) > excelLimits.digits;
    return whole && (Number.isSafeInteger(number) || stored !== shortest) ? stored : mangled(stored);
  }
  if (significantDigits(stored) > DOUBLE_DIGITS) return stored;
  // A formula's 0.1 + 0.2 is stored as 0.30000000000000004. Two zeros at the end of 15 digits betray that.
  const rounded = Number(number.toPrecision(excelLimits.digits));
  const meant = significantDigits(String(rounded)) <= excelLimits.digits - 2 ? rounded : number;
  return plainNumber(meant);
};

/** Dates read as ISO wall time, codes such as 000012 as they show, and other numbers plainly. */
export function numberReader(pattern: string, date1904: boolean): NumberReader {
  const { type, isDate, maxDecimals } = getFormatInfo(pattern || 'General');
  const show = (as: string, number: number) => format(as, number, { throws: false, nbsp: false }).trim();
  if (isDate) {
    return (stored) => {
      const days = Number(stored);
      if (type === 'time' && (days < 1 || /\[[hms]+\]/i.test(pattern))) return show('[hh]:mm:ss', days);
      const serial = date1904 ? days + DAYS_FROM_1900_TO_1904 : days;
      const text = show(
        type === 'date' && Number.isInteger(days) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss',
        serial,
      );
      return /^\d{4}-/.test(text) ? text : readPlainNumber(stored);
    };
  }
  if (type !== 'number' || maxDecimals > 0 || !pattern.includes('00')) return readPlainNumber;
  return (stored) => {
    const text = readPlainNumber(stored);
    return typeof text === 'string' && /^\d{1,15}$/.test(text) ? show(pattern, Number(text)) : text;
  };
}
