import type { Json } from '../base/json.ts';

// Older tokens than these have long expired.
const FETCHED_KEPT = 64;
// Anything shorter would also match inside ordinary words.
const DISTINCTIVE_LENGTH = 6;

/** Matches a character as it is, or escaped for a URL (any number of times), JSON or HTML. */
function anySpelling(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const bytes = Buffer.from(character).toString('hex').replace(/../g, '%(?:25)*$&');
  const plain = character === ' ' ? '(?:[ +]|%(?:25)*2b)' : character.replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
  return `(?:${bytes}|&#?\\w{1,8};|(?:\\\\u[\\da-f]{4}){${character.length}}|\\\\?${plain})`;
}

const spelt = (text: string) => Array.from(text, anySpelling).join('');

/** The Base64 that a secret alone decides, for each of the three ways that it can lie in a longer text. */
function inBase64(secret: string): string[] {
  return [0, 1, 2].map((lead) => {
    const bytes = Buffer.from(' '.repeat(lead) + secret);
    return bytes.toString('base64').slice(Math.ceil((lead * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}

function patternOf(secret: string): RegExp {
  if (secret.length < DISTINCTIVE_LENGTH)
    return new RegExp(`(?<![a-z\\d])${spelt(secret)}(?![a-z\\d])`, 'gi');
  return new RegExp([secret, ...inBase64(secret)].map(spelt).join('|'), 'gi');
}

function redacting(secrets: readonly string[]): (text: string) => string {
  const patterns = secrets
    .map((secret) => secret.trim())
    .filter(Boolean)
    // Longest first, or a secret inside another would leave the rest of that one showing.
    .sort((a, b) => b.length - a.length)
    .map(patternOf);
  return (text) => patterns.reduce((rest, pattern) => rest.replace(pattern, '***'), text);
}

/** Replaces each secret with `***`, also where it is escaped for a URL, JSON or HTML, or is in Base64. */
export const redact = (text: string, secrets: readonly string[]): string => redacting(secrets)(text);

/** A copy of parsed JSON, with every name and value redacted. */
export function redactJson(value: unknown, redact: (text: string) => string): unknown {
  if (typeof value === 'string') return redact(value);
  if (typeof value === 'number') {
    const digits = String(value);
    return digits.length >= DISTINCTIVE_LENGTH && redact(digits) === '***' ? '***' : value;
  }
  if (Array.isArray(value)) return value.map((item) => redactJson(item, redact));
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [redact(name), redactJson(item, redact)]),
  );
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

/** Removes a client's secrets from text that a server or a library wrote. */
export function createRedactor(configured: readonly string[]) {
  let fetched: string[] = [];
  return {
    /** Treats every text in `value` as a secret from now on. */
    hide(value: Json): void {
      fetched = [...new Set([...textsIn(value), ...fetched])].slice(0, FETCHED_KEPT);
    },
    /** A function that removes the secrets known by now, and `more`. */
    redactor: (more: readonly string[] = []) => redacting([...configured, ...fetched, ...more]),
  };
}
