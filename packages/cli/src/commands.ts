import { once } from 'node:events';
import type { RunOptions, RunReport, Sync } from '@sync/core';
import { type Command, Option } from 'commander';
import { say } from './print/progress.ts';
import { printPlan, printSetAside, printTrace } from './print/records.ts';
import { printReports, printStatus } from './print/runs.ts';
import { count, instant } from './values.ts';

/** The result of a command. */
export interface Outcome {
  /** What the method gave, for `--json`. */
  result: unknown;
  /** The same for people. */
  text: string;
  /** It did not do what was asked, though nothing threw. */
  unmet?: boolean;
}

/** Loads the sync, does the work, and prints its outcome. `strategy` is the name that the person gave. */
export type Perform = (
  strategy: string | undefined,
  work: (sync: Sync, signal: AbortSignal) => Promise<Outcome>,
) => Promise<void>;

const outcome = <T>(result: T, print: (result: T) => string): Outcome => ({ result, text: print(result) });

function ran(result: RunReport | RunReport[]): Outcome {
  const reports = [result].flat();
  return { result, text: printReports(reports), unmet: reports.some(({ status }) => status !== 'succeeded') };
}

const allowMassDelete = () =>
  new Option('--allow-mass-delete <count>', 'consent to this many deletes').argParser(count);

/** Each command is one method of the sync. */
export function addCommands(program: Command, perform: Perform): void {
  program
    .command('status')
    .description('show how each strategy is doing')
    .option('--check', 'exit with 1 unless all are healthy')
    .action(({ check }: { check?: boolean }) =>
      perform(undefined, async (sync) => {
        const status = await sync.status();
        return {
          ...outcome(status, printStatus),
          unmet: check && status.strategies.some(({ health }) => health !== 'healthy'),
        };
      }),
    );

  program
    .command('run [strategy]')
    .description('run one strategy, or all in dependency order')
    .option('--full', 'read everything')
    .option('--since <time>', 'backfill what changed from this time on', instant)
    .option('--until <time>', 'backfill what changed up to this time', instant)
    .addOption(allowMassDelete())
    .option('--allow-mass-write <count>', 'consent to this many new documents', count)
    .option('--resend', 'send the sink the whole dataset again')
    .action((name: string | undefined, { full, ...rest }: RunOptions & { full?: boolean }) =>
      perform(name, async (sync, signal) => {
        const options: RunOptions = { ...rest, mode: full ? 'full' : undefined, signal };
        return ran(await (name === undefined ? sync.runAll(options) : sync.run(name, options)));
      }),
    );

  program
    .command('plan <strategy>')
    .description('say what a full run would do, and change nothing')
    .action((name: string) =>
      perform(name, async (sync, signal) => outcome(await sync.plan(name, { signal }), printPlan)),
    );

  program
    .command('baseline <strategy>')
    .description('publish, send nothing, and count it all as delivered')
    .addOption(allowMassDelete())
    .action((name: string, options: Pick<RunOptions, 'allowMassDelete'>) =>
      perform(name, async (sync, signal) => ran(await sync.baseline(name, { ...options, signal }))),
    );

  program
    .command('trace <strategy> <key>')
    .description('show what has happened to one record')
    .action((name: string, key: string) =>
      perform(name, async (sync) => outcome(await sync.trace(name, key), printTrace)),
    );

  program
    .command('set-aside <strategy>')
    .description('list the records that are set aside, with their reasons')
    .option('--limit <count>', 'list at most this many', count)
    .action((name: string, options: { limit?: number }) =>
      perform(name, async (sync) => outcome(await sync.rejectedRecords(name, options), printSetAside)),
    );

  program
    .command('retry <strategy> [keys...]')
    .description('try set-aside records now: all, or these')
    .action((name: string, keys: string[]) =>
      perform(name, async (sync, signal) =>
        ran(await sync.retry(name, keys.length ? keys : undefined, { signal })),
      ),
    );

  program
    .command('dismiss <strategy> <keys...>')
    .description('stop trying and counting these records, until they change')
    .action((name: string, keys: string[]) =>
      perform(name, async (sync) =>
        outcome(await sync.dismiss(name, keys), (done) => `Dismissed ${done} of ${keys.length}.`),
      ),
    );

  program
    .command('pause <strategy>')
    .description('stop it from running, in every process')
    .action((name: string) =>
      perform(name, async (sync) => outcome(await sync.pause(name), () => `Paused ${name}.`)),
    );

  program
    .command('resume <strategy>')
    .description('let it run again')
    .action((name: string) =>
      perform(name, async (sync) => outcome(await sync.resume(name), () => `Resumed ${name}.`)),
    );

  program
    .command('probe <strategy>')
    .description("sample a strategy's source, and store nothing")
    .option('--limit <count>', 'how many records to sample', count)
    .action((name: string, options: { limit?: number }) =>
      perform(name, async (sync, signal) => outcome(await sync.probe(name, { ...options, signal }), String)),
    );

  program
    .command('start')
    .description('keep the schedules going, until Ctrl-C or SIGTERM')
    .action(() =>
      perform(undefined, async (sync, signal) => {
        sync.on('finished', ({ report }) => say(printReports([report], { heading: false })));
        sync.start();
        say('The schedules are going. Stop them with Ctrl-C.');
        if (!signal.aborted) await once(signal, 'abort');
        return outcome(undefined, () => 'Stopped.');
      }),
    );
}
