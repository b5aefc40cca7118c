/** A bound on a figure. */
export type Target = { atLeast: number } | { atMost: number };

/** One line of the table. */
export interface Row {
  work: string;
  /** The figure from each repeat. The verdict is on their median. */
  figures: number[];
  /** Follows the figure, as in `× the loop`. */
  unit: string;
  must?: Target;
  aim?: Target;
  /** The measurements behind a ratio. */
  detail?: string;
}

export function median(figures: number[]): number {
  const sorted = figures.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** A number, or the median of several: whole from 100 up, and to three digits below. */
export function shown(figures: number | number[]): string {
  const figure = median([figures].flat());
  const digits = figure < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return figure.toLocaleString('en', digits);
}

export const databaseNames = { sqlite: 'SQLite', postgres: 'PostgreSQL', mysql: 'MySQL' };

const meets = (figure: number, target: Target) =>
  'atLeast' in target ? figure >= target.atLeast : figure <= target.atMost;

const targetText = (target?: Target) =>
  !target ? '' : 'atLeast' in target ? `≥ ${shown(target.atLeast)}` : `≤ ${shown(target.atMost)}`;

function verdict({ figures, must, aim }: Row): string {
  if (must && !meets(median(figures), must)) return '**missed**';
  if (aim && meets(median(figures), aim)) return 'aim met';
  return must ? 'met' : '';
}

const line = (cells: string[]) => `| ${cells.join(' | ')} |`;

const COLUMNS = ['Work', 'Figure', 'Must', 'Aim', 'Verdict', 'Measured'];

export const header = [COLUMNS, COLUMNS.map(() => '---')].map(line).join('\n');

/** A row in Markdown. The figure is the median, with the range of the repeats in brackets. */
export function rowText(row: Row): string {
  const { work, figures, unit, must, aim, detail = '' } = row;
  const [least, most] = [shown(Math.min(...figures)), shown(Math.max(...figures))];
  const figure = `${shown(figures)} ${unit}${least === most ? '' : ` (${least}–${most})`}`;
  return line([work, figure, targetText(must), targetText(aim), verdict(row), detail]);
}
