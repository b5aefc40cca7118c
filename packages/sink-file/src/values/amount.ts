import { plainNumber } from '@sync/core';
import type { Unreadable } from '../table/row.ts';

const CURRENCY = /^(?:[¥$€£]|HK\$|US\$|RMB|CNY)\s*|\s*(?:[元€]|RMB|CNY)$/i;
const NUMBER = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d*))?(e[-+]?\d{1,3})?$/i,
  ',': /^(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d*))?(e[-+]?\d{1,3})?$/i,
};
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** Takes off the currency, and the sign from wherever it is: `-¥5`, `¥-5`, `(5)` or `5-`. */
function unsigned(text: string): [negative: boolean, digits: string] {
  const bare = (part: string) => part.trim().replace(CURRENCY, '');
  const rest = bare(text.replace('−', '-'));
  const negative = /^\((.*)\)$|^-(.*)$|^(.*)-$/.exec(rest);
  return [negative !== null, bare(negative ? negative.slice(1).join('') : rest.replace(/^\+/, ''))];
}

/** An amount as people type it, as exact digits. With no `mark`, the file may use either. */
export function readAmount(text: string, mark: '.' | ',' | undefined): string | Unreadable {
  const percent = text.endsWith('%');
  const [negative, digits] = unsigned(percent ? text.slice(0, -1) : text);
  if (!mark && EITHER_WAY.test(digits) && !/[¥元]/.test(text))
    return { problem: `which may have thousands or decimals. Set "decimalMark" to '.' or ','.` };
  const [, whole = '', fraction = '', exponent = ''] = NUMBER[mark ?? '.'].exec(digits) ?? [];
  if (!(whole || fraction) || (percent && exponent)) {
    const other = mark === ',' ? '.' : ',';
    const cure =
      /\d/.test(digits) && NUMBER[other].test(digits)
        ? `, or for a CSV file set "decimalMark" to '${other}'`
        : '';
    return { problem: `which is not a number. Correct it${cure}.` };
  }
  const units = whole.replace(/\D/g, '').replace(/^0+/, '') || '0';
  const number = plainNumber(`${units}${fraction && `.${fraction}`}${percent ? 'e-2' : exponent}`);
  return negative && /[1-9]/.test(number) ? `-${number}` : number;
}
