import { abortScope } from './abort.ts';
import type { Clock } from './clock.ts';

const LINGER_MS = 100;

/** A short wait for more work to share a commit with. */
export interface Linger {
  /** Resolves when the time is up, or at `end()`. */
  over: Promise<undefined>;
  end(): void;
}

export function lingering(clock: Clock): Linger {
  const scope = abortScope();
  const over = clock.sleep(LINGER_MS, scope.signal).then(
    () => undefined,
    () => undefined,
  );
  return { over, end: scope.end };
}
