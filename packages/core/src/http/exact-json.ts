import { isNumber, isSafeNumber } from 'lossless-json';
import { SyncError } from '../base/errors.ts';
import { limits } from '../base/limits.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const MINUS = 0x2d;
const DOT = 0x2e;
const PLUS = 0x2b;
// Setting this bit turns [ into {, ] into } and E into e.
const LOWER_CASE = 0x20;
const OPEN = 0x7b;
const CLOSE = 0x7d;
const EXPONENT = 0x65;

// A double holds any 15 digits.
const ALWAYS_EXACT = 15;
const COLON_AHEAD = /\s*:/y;

// What needs no closer look: punctuation, text with no escapes, and short numbers. A pattern passes over it twice
// as fast as a loop, and the bound keeps the pattern's own stack small.
const PLAIN = /[^"[\]{}\d-]*(?:(?:"[^"\\]*"|-?\d[\d.]{0,13}(?![\d.eE+-]))[^"[\]{}\d-]*){0,1000}/y;

const isDigit = (code: number) => code >= 0x30 && code <= 0x39;

function wouldRound(text: string, start: number, end: number): boolean {
  const literal = text.slice(start, end);
  COLON_AHEAD.lastIndex = end;
  // A malformed number, or one that stands where a name should, is left for JSON.parse to refuse.
  return isNumber(literal) && !isSafeNumber(literal) && !COLON_AHEAD.test(text);
}

/** In one pass, refuses deep nesting and puts quotes round each number that a double would round. */
function quoteLongNumbers(text: string): string {
  let quoted = '';
  let copied = 0;
  let depth = 0;
  for (let at = 0; at < text.length; ) {
    PLAIN.lastIndex = at;
    PLAIN.test(text);
    at = PLAIN.lastIndex;
    const start = at;
    let code = text.charCodeAt(at++);
    if (code === QUOTE) {
      while (at < text.length) {
        code = text.charCodeAt(at++);
        if (code === QUOTE) break;
        if (code === BACKSLASH) at++;
      }
    } else if (isDigit(code) || code === MINUS) {
      let scaled = false;
      for (; at < text.length; at++) {
        code = text.charCodeAt(at);
        if ((code | LOWER_CASE) === EXPONENT) scaled = true;
        else if (!isDigit(code) && code !== DOT && code !== MINUS && code !== PLUS) break;
      }
      if ((scaled || at - start > ALWAYS_EXACT) && wouldRound(text, start, at)) {
        quoted += `${text.slice(copied, start)}"${text.slice(start, at)}"`;
        copied = at;
      }
    } else if ((code | LOWER_CASE) === CLOSE) {
      depth--;
    } else if ((code | LOWER_CASE) === OPEN && ++depth > limits.nesting) {
      throw new SyncError('LIMIT_EXCEEDED', `The JSON is nested more than ${limits.nesting} levels deep.`);
    }
  }
  return copied ? quoted + text.slice(copied) : text;
}

/**
 * `JSON.parse` that rounds nothing: a number stays a number when a double holds its value as written, and
 * otherwise arrives as its text. Throws a `SyntaxError`, or `LIMIT_EXCEEDED` past `limits.nesting`.
 */
export const parseExactJson = (text: string): unknown => JSON.parse(quoteLongNumbers(text));
