import { inspect } from 'node:util';
import { Violation } from './world/world.ts';

/** Says what went wrong in a history, and how to see it again. */
export function failureOf(seed: number, error: unknown, kind = 'reads', sabotage?: string): string {
  const what = error instanceof Violation ? `breaks ${error.message}` : `crashes: ${inspect(error)}`;
  const command = `npx pnpm simulate --kind ${kind} --seed ${seed} --count 1 --trace`;
  return `Seed ${seed} ${what}\n  Replay it with: ${command}${sabotage ? ` --sabotage '${sabotage}'` : ''}`;
}
