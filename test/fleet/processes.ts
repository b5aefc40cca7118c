import { fork } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

type Tenant =
  | {
      yxc: { baseUrl: string; clientId: string; clientSecret: string; outerInstanceId: string };
      detail: boolean;
    }
  | { cloud: { baseUrl: string; accountId: string; username: string; appId: string; appSecret: string } };

/** What `worker-process.ts` is started with. */
export interface Plan {
  redis: string;
  postgres: string;
  /** Of the clock that the workers share with the fakes. */
  scale: number;
  origin: number;
  /** In real time. */
  leaseMs: number;
  tenants: Record<string, Tenant>;
}

/** Starts a worker process, which is killed if it outlasts the test. */
export function startWorker(plan: Plan) {
  const child = fork(new URL('./worker-process.ts', import.meta.url), [JSON.stringify(plan)], {
    execArgv: ['--import=tsx', '--conditions=@sync/source'],
    silent: true,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const heard: string[] = [];
  let output = '';
  child.on('message', (message) => heard.push(String(message)));
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on('data', (chunk) => {
      output += chunk;
    });
  }
  const exited = once(child, 'exit');
  return {
    child,
    /** Lines such as `t1 items started` and `t1 items LEASE_LOST`. */
    heard,
    /** Has it close its worker and its pool, and waits for it to end by itself. */
    async close() {
      if (child.connected) child.disconnect();
      const [exitCode] = await exited;
      return { exitCode, output };
    },
  };
}
