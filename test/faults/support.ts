import { createSync, defineStrategy } from '@sync/core';
import { onTestFinished } from 'vitest';
import { all, recorder, world } from '../../packages/core/test/engine/helpers.ts';

export { all, gate, HOUR, MINUTE, recorder, rows, world } from '../../packages/core/test/engine/helpers.ts';

/** An honest `fetchPage` over whatever `list` gives. */
export const serving =
  (list) =>
  ({ page, pageSize, window }) => {
    const records = list(window);
    return { records: records.slice((page - 1) * pageSize, page * pageSize), total: records.length };
  };

/** One strategy with a sink that keeps what it is sent, on the virtual clock. `boot` stands for a new process. */
export function copying(options, { store, clock } = world()) {
  const { sink, held, sent } = recorder();
  const strategy = defineStrategy({ name: 'copy', sink, ...options });
  function boot(more = {}) {
    const sync = createSync({ store, clock, strategies: [strategy], ...more });
    onTestFinished(() => clock.run(sync.close()));
    return sync;
  }
  const sync = boot();
  return {
    sync,
    boot,
    held,
    sent,
    run: (runOptions?) => clock.run(sync.run('copy', runOptions)),
    stored: () => all(sync.dataset('copy').scan()),
  };
}
