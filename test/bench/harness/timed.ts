import { monitorEventLoopDelay } from 'node:perf_hooks';

/** Times `work`. `cpuMs` is of all the process's threads, and `delayMs` is the event loop's 99th percentile. */
export async function timed<T>(work: () => Promise<T>) {
  const delays = monitorEventLoopDelay({ resolution: 5 });
  delays.enable();
  const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const [ms, { user, system }] = [performance.now() - startedAt, process.cpuUsage(cpuBefore)];
  delays.disable();
  return {
    result,
    ms,
    cpuMs: (user + system) / 1000,
    delayMs: delays.percentile(99) / 1e6,
    longestDelayMs: delays.max / 1e6,
  };
}
