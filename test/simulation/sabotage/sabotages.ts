import { documentSabotages } from '../documents/sabotages.ts';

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
    file: 'run/stage/read.ts',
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
    file: 'run/stage/read.ts',
    find: 'if (resumed && source.incremental',
    put: '$& && false',
  },
  'no catching up after a first attempt that gave no cursor': {
    file: 'run/stage/read.ts',
    find: 'if (resumed && source.incremental',
    put: '$& && draft.state.cursor !== undefined',
  },
  'no daily full run': {
    file: 'run/mode.ts',
    find: 'now < dailyFullAt(strategy, published)',
    put: 'true',
  },
  'no full run for a new version': {
    file: 'run/mode.ts',
    find: 'return isRedefined(strategy, published) || releasable;',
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
    file: 'run/stage/sweep.ts',
    find: 'if (!source.recheck || !origins.length) return [];',
    put: 'return [];',
  },
  'no mass-delete guard': {
    file: 'run/guard/guard.ts',
    find: '(mass && !consented) || unconfirmed',
    put: 'false',
  },
  'order-dependent collisions': {
    file: 'staging/stager.ts',
    find: '!beats(claim, rival)',
    put: 'false',
  },
  'two records with one id taken for one': {
    file: 'source/identify.ts',
    find: 'before !== period || source.uniqueIds',
    put: 'true',
  },
  'missing records deleted though they are to be kept': {
    file: 'staging/stager.ts',
    find: 'held !== undefined && this.#keepMissing',
    put: 'false',
  },
  'a kept record never gives up its key': {
    file: 'staging/stager.ts',
    find: '!holder.gone &&',
    put: '',
  },
  'old key kept when a key changes': {
    file: 'staging/stager.ts',
    find: 'if (held !== undefined && held !== outcome.key) this.#leave(held, origin, counted);',
    put: '',
  },
  'a refused record loses its last good version': {
    file: 'staging/stager.ts',
    find: "case 'refused':",
    put: '$& if (held !== undefined) this.#vacate(held);',
  },
  'no re-map on look-up change': {
    file: 'run/stage/revisit.ts',
    find: 'if (since >= version) return;',
    put: 'return;',
  },
  'removed lines stay': {
    file: 'derived/lines-of.ts',
    find: 'if (!lines.has(id))',
    put: 'if (deleted)',
  },
  'delivery position saved before the write': {
    file: 'delivery/send-changes.ts',
    find: 'await sender.send(batch,',
    put: 'await ledger.save(progress); $&',
  },
  'refused changes never sent again': {
    file: 'delivery/refusals.ts',
    find: 'let wanted = TRIED_EACH_RUN;',
    put: 'let wanted = 0;',
  },
  'no resend after a late sink write': {
    file: 'delivery/late-writes.ts',
    find: 'tally.unrecorded === undefined',
    put: 'true',
  },
  'unstable idempotency keys': {
    file: 'dataset/change.ts',
    find: "idempotencyKey: hash('sha256', ",
    put: '$&Math.random() + ',
  },
  'what map leaves out is not counted': {
    kind: 'deploys',
    file: 'staging/stager.ts',
    find: 'const key = held === undefined ? undefined : this.#leave(held, origin, counted);',
    put: 'const key = held === undefined ? undefined : this.#leave(held, origin, false);',
  },
  'a key that changes is not counted': {
    kind: 'deploys',
    file: 'staging/stager.ts',
    find: 'held !== outcome.key) this.#leave(held, origin, counted);',
    put: 'held !== outcome.key) this.#leave(held, origin, false);',
  },
  'a record that is read again counts as changed': {
    kind: 'deploys',
    file: 'staging/stager.ts',
    find: 'digest === note.digest',
    put: 'false',
  },
  'a follower does not count what a full run brought about': {
    kind: 'deploys',
    file: 'run/stage/read.ts',
    find: 'incremental && !cause',
    put: 'incremental',
  },
  'consent to a number is consent to any': {
    kind: 'deploys',
    file: 'run/guard/guard.ts',
    find: 'count <= (request.allowMassDelete ?? 0)',
    put: '!!request.allowMassDelete',
  },
  'a held definition publishes its records': {
    kind: 'deploys',
    file: 'run/steps.ts',
    find: 'if (verdict.held?.definition)',
    put: 'if (false)',
  },
  'left-over rows are deleted unguarded': {
    kind: 'deploys',
    file: 'delivery/drift.ts',
    find: 'count && isTooMany(count, of)',
    put: 'false',
  },
  'drift is not mended': {
    kind: 'deploys',
    file: 'delivery/deliver.ts',
    find: 'delivery.sink.compare &&',
    put: 'false &&',
  },
  'deletes are sent last': {
    kind: 'deploys',
    file: 'delivery/position.ts',
    find: "['retired', 'deletes', 'upserts']",
    put: "['upserts', 'retired', 'deletes']",
  },
  'a delete may hit a live record': {
    kind: 'deploys',
    file: 'delivery/sender.ts',
    find: 'sink.knownBy ? deletes : []',
    put: '[]',
  },
  'a late delete is not made good': {
    kind: 'deploys',
    file: 'delivery/refusals.ts',
    find: 'return versions.length ?',
    put: 'return false ?',
  },
  'an old code is never deleted': {
    kind: 'deploys',
    file: 'run/guard/retire.ts',
    find: 'if (!field || !delivery)',
    put: 'if (true)',
  },
  'a destination that is gone back to misses deletes': {
    kind: 'deploys',
    file: 'delivery/position.ts',
    find: 'known?.attachedAt ??',
    put: '',
  },
  'an older build goes on running': {
    kind: 'deploys',
    file: 'run/attempt.ts',
    find: 'if (isSuperseded(host, node, memoOf(head), stateOf(head)))',
    put: 'if (false)',
  },
  'a full run does not map unchanged records again': {
    kind: 'deploys',
    file: 'staging/stager.ts',
    find: 'slot.set(data, claim.terms);',
    put: 'if (claim.trail?.digest === undefined || claim.trail.digest !== this.#note(origin).digest || !slot.data) $&',
  },
  ...documentSabotages,
};
