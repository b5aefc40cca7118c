import { styleText } from 'node:util';
import type { RunReport, Sync } from '@sync/core';

const { stdout } = process;
const BAR = 30;

const styled = (style: 'bold' | 'dim', text: string) => (stdout.isTTY ? styleText(style, text) : text);

export const heading = (text: string): void => console.log(`\n${styled('bold', text)}`);

export const say = (text: string): void => console.log(text.replace(/^/gm, '  '));

/** Draws a bar for the running strategy on the last line, and a line for each run that ends. */
export function showRuns(sync: Sync): void {
  const clearLine = () => stdout.isTTY && stdout.write('\r\x1b[K');
  sync.on('progress', ({ strategy, phase, fetched, total = fetched, delivered }) => {
    const done = phase === 'reading' ? fetched : delivered;
    const filled = Math.round(BAR * Math.min(done / (total || 1), 1));
    if (clearLine())
      stdout.write(
        `  ${strategy.padEnd(11)}${'█'.repeat(filled)}${'░'.repeat(BAR - filled)} ${phase} ${done}/${total}`,
      );
  });
  sync.on('finished', ({ report }) => {
    clearLine();
    say(lineFor(report));
  });
}

function lineFor(report: RunReport): string {
  const counts = (['created', 'updated', 'deleted', 'delivered', 'rejected'] as const)
    .filter((count) => report[count] > 0)
    .map((count) => `${report[count]} ${count === 'rejected' ? 'set aside' : count}`);
  const cost = `${report.requests} ${report.requests === 1 ? 'request' : 'requests'}, ${report.durationMs} ms`;
  const outcome = report.error?.message ?? (counts.join(', ') || 'nothing changed');
  return `${report.strategy.padEnd(11)}${report.mode.padEnd(12)}${outcome} ${styled('dim', `(${cost})`)}`;
}
