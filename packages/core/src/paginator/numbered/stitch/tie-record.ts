import type { Run } from '../list/runs.ts';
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
  /** That, or pages would not join. */
  unstable = false;
  readonly #odds = new Map<string, number>();
  /** The fields whose runs have held every pair that traded places, each with the sum of those runs' lengths. */
  #suspects: Map<string, number> | undefined;

  /**
   * Whether the field is taken for the one whose ties vary. Bills that tie in their time share their day too, so of
   * the suspects it is the one with the shortest runs. With no suspect, any field is.
   */
  varies(field: string): boolean {
    if (!this.#suspects?.size) return this.unstable;
    return this.#suspects.get(field) === Math.min(...this.#suspects.values());
  }

  mayVary(field: string): boolean {
    return this.varies(field) || (this.#odds.get(field) ?? 1) < CONVINCING_ODDS;
  }

  /** How many of the frontier's last rows may come in another order next time. */
  depthOf({ ties }: Frontier): number {
    return Math.max(0, ...ties.map(({ field, length }) => (this.mayVary(field) ? length : 0)));
  }

  note(
    frontier: Frontier,
    { reordered, swaps, play }: Pick<Seam<unknown>, 'reordered' | 'swaps' | 'play'>,
  ): void {
    this.reordered ||= reordered;
    this.unstable ||= reordered;
    for (const runs of swaps) this.#narrowTo(runs);
    if (play === undefined) return;
    for (const { field, length } of frontier.ties)
      this.#odds.set(field, (this.#odds.get(field) ?? 1) * oddsAgainst(length, play));
  }

  #narrowTo(runs: readonly Run[]): void {
    const left = new Map<string, number>();
    for (const { field, length } of runs) {
      const sum = this.#suspects ? this.#suspects.get(field) : 0;
      if (sum !== undefined && !left.has(field)) left.set(field, sum + length);
    }
    this.#suspects = left;
  }
}
