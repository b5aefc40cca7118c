import type { Random } from '@sync/testing';
import { type Round, Trial } from './trial.ts';
import type { Attempt } from './writer-process.ts';

/** One process killed in the middle of a run, which the next one then finished. */
export interface Kill {
  run: Round['kind'];
  phase: 'reading' | 'publishing' | 'delivering';
  /** How often the reader looked, from the run's start to its end. */
  reads: number;
}

/** Picks a point of the run: two in five in its read, one around its publish, and two in its delivery. */
function pickPoint(random: Random, { toRead, toDeliver }: Round): (attempt: Attempt) => boolean {
  const lot = random.next() * 5;
  if (lot < 2) return ({ served }) => served >= (toRead * lot) / 2;
  if (lot < 3) return ({ fetched }) => fetched.at(-1) === toRead;
  return ({ published, delivered }) => published && delivered >= (toDeliver * (lot - 3)) / 2 - 1000;
}

function phaseOf({ published, fetched }: Attempt, { toRead }: Round): Kill['phase'] {
  if (published) return 'delivering';
  return fetched.at(-1) === toRead ? 'publishing' : 'reading';
}

/** Kills the writer once in each of a trial's three runs. A run that ends before its kill is checked but not counted. */
export async function killTrial(options: ConstructorParameters<typeof Trial>[0]): Promise<Kill[]> {
  const trial = new Trial(options);
  const kills: Kill[] = [];
  try {
    for (const round of trial.rounds()) {
      const reached = pickPoint(trial.random, round);
      // The delay takes the kill off the step's edge and into whatever comes next, such as a commit.
      const delayMs = trial.random.int(0, 25);
      let timer: NodeJS.Timeout | undefined;
      const running = trial.writer
        .run(round.aheadMs, (attempt) => {
          if (reached(attempt)) timer ??= setTimeout(() => trial.writer.kill(), delayMs);
        })
        .finally(() => clearTimeout(timer));
      const reads = await trial.reader.watch(round.before, round.after, running);
      const broken = await running;
      if (broken.report?.error) throw new Error(broken.report.error.message);
      await trial.reader.findsOneOf(broken.published ? [round.after] : [round.before, round.after]);
      const rest = await trial.finish(round, broken);
      if (!broken.report)
        kills.push({ run: round.kind, phase: phaseOf(broken, round), reads: reads + 1 + rest });
    }
  } catch (cause) {
    throw new Error(`The trial with seed ${options.seed} failed: ${cause.message}`, { cause });
  } finally {
    await trial.end();
  }
  return kills;
}
