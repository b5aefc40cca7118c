import { fork } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

/** Starts a job of `process.ts`, which is killed if it outlasts the test. */
export function startProcess(job: string, url: string, name: string) {
  const child = fork(new URL('./process.ts', import.meta.url), [job, url, name], {
    execArgv: ['--import=tsx', '--conditions=@sync/source'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return {
    child,
    exitCode: once(child, 'exit').then(([code]) => code),
    heard: () => once(child, 'message').then(([message]) => message),
  };
}
