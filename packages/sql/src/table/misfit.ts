/** Why a column cannot hold a value as it is. */
export class Misfit {
  readonly problem: string;

  constructor(problem: string) {
    this.problem = problem;
  }
}

export const CUT = new Misfit('would be cut short');

/** A row cannot land, for a reason that the database does not report. */
export class Refusal extends Error {}
