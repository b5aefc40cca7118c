import type { Frontier } from './frontier.ts';
import type { Seam } from './seam.ts';

/** Odds against chance at which ties are taken to keep their order, or a shift to be real. */
export const CONVINCING_ODDS = 1e4;

/** The odds against a tie of `length` rows, if it may start at any of them, turning by no more than `play`. */
export const oddsAgainst = (length: number, play: number): number => length / (2 * play + 1);

/** Which fields' ties have kept their order so often that they can be stitched like any other rows. */
export class TieRecord {
  /** Rows were seen to trade places. */
  reordered = false;
  /** That, or pages would not join, so no tie is trusted again. */
  unstable = false;
  readonly #odds = new Map<string, number>();

  mayVary(field: string): boolean {
    return this.unstable || (this.#odds.get(field) ?? 1) < CONVINCING_ODDS;
  }

  /** How many of the frontier's last rows may come in another order next time. */
  depthOf({ ties }: Frontier): number {
    return Math.max(0, ...ties.map(({ field, length }) => (this.mayVary(field) ? length : 0)));
  }

  note(frontier: Frontier, { reordered, play }: Pick<Seam<unknown>, 'reordered' | 'play'>): void {
    this.reordered ||= reordered;
    this.unstable ||= reordered;
    if (play === undefined) return;
    for (const { field, length } of frontier.ties)
      this.#odds.set(field, (this.#odds.get(field) ?? 1) * oddsAgainst(length, play));
  }
}
