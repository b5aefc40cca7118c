const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

// What XML cannot carry or would rewrite, and text that already looks like an escape.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to find
const SPECIAL = /[&<>"\x00-\x08\x0b-\x1f\ufffe\uffff\p{Cs}]|_(?=x[0-9a-fA-F]{4})/gu;

const escapeCharacter = (character: string) =>
  ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** Text as a workbook stores it: XML entities, and `_x000D_` for the rest. */
export const escapeText = (text: string): string => text.replace(SPECIAL, escapeCharacter);

/** Undoes the `_x000D_` escapes, which an XML parser leaves alone. */
export const unescapeText = (text: string): string =>
  text.includes('_x')
    ? text.replace(/_x([0-9a-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
