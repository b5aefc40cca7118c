import { Console } from 'node:console';
import type { Sync, SyncError } from '@sync/core';
import { Command, CommanderError } from 'commander';
import { closestMatch } from 'leven';
import { addCommands, type Perform } from './commands.ts';
import { loadSync } from './config.ts';
import { say, showProgress } from './print/progress.ts';
import { printReports } from './print/runs.ts';
import { printable } from './print/table.ts';

const EXIT = { done: 0, failed: 1, misused: 2, held: 3 };

const EXIT_BY_CODE: Partial<Record<SyncError['code'], number>> = {
  INVALID_OPTION: EXIT.misused,
  UNKNOWN_STRATEGY: EXIT.misused,
  MASS_DELETE: EXIT.held,
  MASS_WRITE: EXIT.held,
};

// The configuration may have loaded a copy of core of its own, so `instanceof` will not do.
const isSyncError = (error: unknown): error is SyncError => Object(error).name === 'SyncError';

const printJson = (value: unknown) =>
  process.stdout.write(
    `${JSON.stringify(value ?? null, (_, item) => (typeof item === 'bigint' ? String(item) : item), 2)}\n`,
  );

/** The command to suggest, for errors whose messages only say what to do in code. */
async function hintFor(
  { code }: SyncError,
  sync: Sync | undefined,
  strategy = '',
): Promise<string | undefined> {
  if (code === 'MASS_DELETE') return 'Here, that is: syncctl run <strategy> --allow-mass-delete <count>';
  if (code === 'MASS_WRITE') return 'Here, that is: syncctl run <strategy> --allow-mass-write <count>';
  if (code !== 'UNKNOWN_STRATEGY') return undefined;
  const status = await sync?.status().catch(() => undefined);
  const near = closestMatch(strategy, status?.strategies.map(({ name }) => name) ?? [], { maxDistance: 3 });
  return near && `Did you mean ${near}?`;
}

/**
 * Runs one command of `syncctl`, and gives its exit code: 0 if it was done, 1 if it failed, 2 for a mistake in the
 * command or the configuration, and 3 if it waits for consent. It takes over the process's console and signals.
 */
export async function syncctl(args: readonly string[]): Promise<number> {
  let exitCode = EXIT.done;
  const program = new Command('syncctl')
    .description('Operates the sync that a configuration file exports.')
    .option('-c, --config <file>', 'the configuration', 'sync.config.ts')
    .option('--json', "print the method's result as JSON")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();

  const perform: Perform = async (strategy, work) => {
    const { config, json } = program.opts<{ config: string; json?: boolean }>();
    // Whatever the configuration logs must stay out of the result.
    globalThis.console = new Console(process.stderr);
    const stopping = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopping.abort());
    let sync: Sync | undefined;
    try {
      sync = await loadSync(config);
      const hideProgress = showProgress(sync);
      const { result, text, unmet } = await work(sync, stopping.signal).finally(hideProgress);
      if (json) printJson(result);
      else process.stdout.write(`${text}\n`);
      if (unmet) exitCode = EXIT.failed;
    } catch (error) {
      if (!isSyncError(error)) throw error;
      const { code, message, report, reports } = error;
      if (json) printJson({ error: { code, message }, report, reports });
      else if (report) process.stdout.write(`${printReports(reports ?? [report], { errors: false })}\n`);
      const lines = [
        ...`${code}: ${message}`.split('\n'),
        (await hintFor(error, sync, strategy)) ?? [],
      ].flat();
      say(lines.map(printable).join('\n'));
      exitCode = EXIT_BY_CODE[code] ?? EXIT.failed;
    } finally {
      await sync?.close();
    }
  };

  addCommands(program, perform);
  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.misused;
    throw error;
  }
}
