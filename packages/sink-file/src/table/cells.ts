import type { Row } from './row.ts';

const AMOUNT = /^[-+(]?[¥￥$€£]?\s?[-+]?\d[\d,]*(?:\.\d+)*[%)元]?$/;
const DATE_OR_TIME = /^\d{1,4}[-/年:]\d[\d\s.:/年月日T+Z-]*$/;

// "制表人：张三" or "Printed: today", but not a time, an address or a code such as "SP:1".
const LABEL = /^(?:[^\d:：]{0,20}\p{sc=Han}[^\d:：]{0,10}[:：]|[^\d:：]{1,30}(?:：|:(?:\s|$)))/u;
// A rule or a comment, a count, a stock phrase, or a sentence.
const REMARK =
  /^(?:#\D|[-=*_—]{3}|【.*】$|共.{0,12}[笔条项行页]|总.{1,4}数$|第\s*\d+\s*页|以[上下]|本\S{0,3}(?:单|表|明细)|end of |page \d)|[。；！]$/i;

/** What is left of a heading when case, width and spacing do not count. */
export const plain = (heading: string): string =>
  heading
    .normalize('NFKC')
    .replace(/[\s_]+/g, '')
    .toLowerCase();

export const isText = (cell: Row['cells'][number] | undefined): cell is string =>
  typeof cell === 'string' && cell.trim() !== '';

export const textsOf = ({ cells }: Row): string[] => cells.filter(isText);

export const isDate = (text: string): boolean => DATE_OR_TIME.test(text);

/** A number, an amount, a date or a time, as headings seldom are. */
export const isValue = (text: string): boolean => AMOUNT.test(text) || isDate(text);

export const hasLabel = (text: string): boolean => LABEL.test(text);

/** Whether a text reads like a note to a person. */
export const isNote = (text: string): boolean => hasLabel(text) || REMARK.test(text);
