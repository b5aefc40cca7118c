import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';

/**
 * BullMQ waits before it asks again only if the connection was lost. If Redis answers with an error, it asks again at
 * once; and if its first `INFO` failed, it does so without ever giving up the event loop.
 */
export class PatientWorker extends Worker {
  protected override async moveToActive(token: string, name?: string) {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(this.opts.runRetryDelay, undefined, { ref: false });
      throw error;
    }
  }
}
