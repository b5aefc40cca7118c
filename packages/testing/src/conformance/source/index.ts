import { virtualClock } from '../../virtual-clock.ts';
import { checks } from './checks.ts';
import type { SourceFactory, SourceSubject } from './subject.ts';
import { trialOf } from './trial.ts';

/**
 * Registers the tests that every source must pass: full, resumed and incremental reads, reads of a list that
 * keeps changing, second looks, and stopping.
 *
 * @param test The `test` of Vitest, Jest or `node:test`.
 * @param factory Makes a source over a fresh system, for each test.
 */
export function sourceConformance<T>(
  test: (name: string, body: () => Promise<void>) => unknown,
  factory: SourceFactory<T>,
): void {
  for (const [name, check] of Object.entries(checks)) {
    test(name, async () => {
      const clock = virtualClock();
      const subject: SourceSubject = await clock.run(Promise.resolve(factory({ clock })));
      try {
        await clock.run(check(trialOf(subject, clock)));
      } finally {
        await subject.close?.();
      }
    });
  }
}
