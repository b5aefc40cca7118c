import type { Sync } from '@sync/core';
import { printable } from './table.ts';

/** Prints progress and notes, which are kept apart from the command's result. */
export const say = (text: string): void => void process.stderr.write(`${text}\n`);

/** Keeps one line of a terminal up to date with the runs. Gives the function that ends that. */
export function showProgress(sync: Sync): () => void {
  const { stderr } = process;
  if (!stderr.isTTY) return () => {};
  const show = (line = '') => {
    stderr.cursorTo(0);
    stderr.write(printable(line).slice(0, stderr.columns ? stderr.columns - 1 : undefined));
    stderr.clearLine(1);
  };
  const stops = [
    sync.on('started', ({ strategy, mode }) => show(`${strategy}: ${mode} run`)),
    sync.on('progress', ({ strategy, phase, fetched, total, delivered }) =>
      show(
        `${strategy}: ${phase === 'reading' ? `read ${fetched}${total ? ` of ${total}` : ''}` : `delivered ${delivered}`}`,
      ),
    ),
    sync.on('finished', () => show()),
  ];
  return () => {
    for (const stop of stops) stop();
    show();
  };
}
