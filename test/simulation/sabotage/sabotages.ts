/** One way of breaking the engine: text in one of core's source files, and what takes its place. */
export interface Sabotage {
  file: string;
  find: string | RegExp;
  put: string;
  /** The kind of history that catches it. Default `reads`. */
  kind?: string;
}

/** The product has no switch for any of these. They are patched into its source as it loads. */
export const sabotages: Record<string, Sabotage> = {
  'cursor saved early': {
    file: 'run/read.ts',
    find: 'state.cursor = cursor ?? state.cursor;',
    put: '$& if (job.writer.state.published) job.writer.state.published.cursor = state.cursor;',
  },
  'cursor moved past the look-back': {
    file: 'run/publish.ts',
    find: 'published.cursor = cursor ?? before?.cursor;',
    put: "published.cursor = typeof cursor === 'number' ? now + 600_000 : cursor;",
  },
  'checkpoint saved before its records': {
    file: 'staging/draft.ts',
    find: 'await (allNew ?',
    put: 'await this.#writer.send([]); $&',
  },
  'no look-back': {
    file: 'cursor/time-window.ts',
    find: 'Math.min(cursor, now) - lookbackMs',
    put: 'Math.min(cursor, now)',
  },
  'a watermark that does not trail on a numbered list': {
    file: 'paginator/numbered/read-lists.ts',
    find: 'settings.cursor?.field ?',
    put: 'false ?',
  },
  'nothing is ever out of place': {
    file: 'paginator/numbered/rules/quick-pass.ts',
    find: '!list.steady || !holds(shared, at) || (last && !linesUp(last, shared))',
    put: 'false',
  },
  'pages are not read in turns': {
    file: 'paginator/numbered/rules/careful-pass.ts',
    find: 'yield* readInTurns(next)',
    put: 'next',
  },
  'no catching up after a resume': {
    file: 'run/read.ts',
    find: 'if (resumed && source.incremental',
    put: '$& && false',
  },
  'no catching up after a first attempt that gave no cursor': {
    file: 'run/read.ts',
    find: 'if (resumed && source.incremental',
    put: '$& && draft.state.cursor !== undefined',
  },
  'no daily full run': {
    file: 'run/plan.ts',
    find: 'now >= dailyFullAt(strategy, published)',
    put: 'false',
  },
  'no full run for a new version': {
    file: 'run/plan.ts',
    find: 'return isRedefined(strategy, published) && !waiting;',
    put: 'return false;',
  },
  'no fencing': {
    file: 'store/memory/memory-store.ts',
    find: 'if (!isHeld()) throw storeErrors.leaseLost(name);',
    put: '',
  },
  'no roll-back': {
    file: 'dataset/writer.ts',
    find: 'await this.lease.rollback();',
    put: '',
  },
  'commits go on after one has failed': {
    file: 'dataset/writer.ts',
    find: 'this.lease = lease;',
    put: 'this.lease = { ...lease, commit: (commit) => lease.commit(commit).catch((error) => { if (!commit.writes.length || commit.publish) throw error; }) };',
  },
  'scans follow the newest version': {
    file: 'dataset/snapshot.ts',
    find: "stored.scan('records', this.version, slice)",
    put: "stored.scan('records', Infinity, slice)",
  },
  'no second look': {
    file: 'run/sweep.ts',
    find: 'if (!source.recheck || !origins.length) return [];',
    put: 'return [];',
  },
  'no mass-delete guard': {
    file: 'run/sweep.ts',
    find: /!job\.request\.allowMassDelete/g,
    put: 'false',
  },
  'order-dependent collisions': {
    file: 'staging/stage.ts',
    find: '!beats(claim, rival)',
    put: 'false',
  },
  'two records with one id taken for one': {
    file: 'source/identify.ts',
    find: 'before !== spell || source.uniqueIds',
    put: 'true',
  },
  'missing records deleted though they are to be kept': {
    file: 'staging/stage.ts',
    find: 'held !== undefined && this.#keepMissing',
    put: 'false',
  },
  'a kept record never gives up its key': {
    file: 'staging/stage.ts',
    find: '!holder.gone &&',
    put: '',
  },
  'old key kept when a key changes': {
    file: 'staging/stage.ts',
    find: 'if (held !== undefined && held !== outcome.key) this.#vacate(held);',
    put: '',
  },
  'a refused record loses its last good version': {
    file: 'staging/stage.ts',
    find: "case 'refused':",
    put: '$& if (held !== undefined) this.#vacate(held);',
  },
  'no re-map on look-up change': {
    file: 'run/revisit.ts',
    find: 'if (since >= version) return;',
    put: 'return;',
  },
  'removed lines stay': {
    file: 'derived/lines-of.ts',
    find: 'if (!lines.has(id))',
    put: 'if (deleted)',
  },
  'delivery position saved before the write': {
    file: 'delivery/deliver.ts',
    find: 'const changes = sent.map(',
    put: 'await this.#record([], new Map(), progress); $&',
  },
  'refused changes never sent again': {
    file: 'delivery/deliver.ts',
    find: 'version <= start',
    put: 'false',
  },
  'no resend after a late sink write': {
    file: 'run/attempt.ts',
    find: 'tally.unrecorded !== undefined',
    put: 'false',
  },
  'unstable idempotency keys': {
    file: 'dataset/change.ts',
    find: "idempotencyKey: hash('sha256', ",
    put: '$&Math.random() + ',
  },
};
