const WIDE =
  /[\p{Script=Han}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6]/u;
const MAX_CELL_WIDTH = 40;

/** The columns that a character takes in a terminal. */
const widthOf = (character: string): number =>
  /\p{Mark}/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;

/** Text from a source, with nothing left in it that a terminal would act on. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, '\ufffd');

function fit(whole: string): { text: string; width: number } {
  let text = '';
  let width = 0;
  for (const character of printable(whole)) {
    if (width + widthOf(character) > MAX_CELL_WIDTH) return { text: `${text}...`, width: width + 3 };
    text += character;
    width += widthOf(character);
  }
  return { text, width };
}

/** Lines whose columns stay aligned, also with Chinese text. The first row is the heading. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(fit));
  const widths = (rows[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.width ?? 0), 0),
  );
  return cells.map((row) =>
    row
      .map(({ text, width }, column) => text + ' '.repeat((widths[column] ?? 0) - width))
      .join('  ')
      .trimEnd(),
  );
}
