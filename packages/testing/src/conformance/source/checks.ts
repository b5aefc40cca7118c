import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { decodeKey, encodeKey, type Key } from '@sync/core';
import { MINUTE_MS } from '../../fake/time.ts';
import { assertHas, contextOf } from './reader.ts';
import type { Trial } from './trial.ts';

const BUSY_SCANS = 8;
const CHECKPOINT_BYTES = 16_384;
// Long enough for a request that was already on its way to arrive.
const SETTLE_MS = 25;

async function assertFallsSilent(trial: Trial): Promise<void> {
  await pause(SETTLE_MS);
  const counter = trial.counter();
  await trial.clock.advance(MINUTE_MS);
  await pause(SETTLE_MS);
  assert.equal(counter.requests, 0, 'Requests went on after the read had stopped.');
}

/** What a source must do, by the name of the test. */
export const checks: Record<string, (trial: Trial) => Promise<void>> = {
  async 'reads every record once, and reports its requests'({ ids, read }) {
    const { pages, requests } = await read();
    const expected = await ids();
    assert.ok(expected.length > 3, 'The subject must begin with a few pages of records.');
    assert.deepEqual([...new Set(pages.flatMap((page) => page.ids))].sort(), expected.sort());
    assert.ok(requests > 0, 'The source never called onRequest.');
  },

  async 'reads a record the same each time'({ read }) {
    assert.deepEqual((await read()).records, (await read()).records);
  },

  async 'reads an empty list'({ subject, read }) {
    for (const id of [...(await subject.ids())]) await subject.remove(id);
    assert.equal((await read()).records.size, 0);
  },

  async 'resumes from each of its checkpoints'({ clock, ids, read }) {
    const startedAt = clock.now();
    const { pages, cursor } = await read({ startedAt });
    await clock.advance(MINUTE_MS);
    const before: string[] = [];
    for (const [index, { checkpoint, ids: given }] of pages.entries()) {
      before.push(...given);
      if (checkpoint === undefined) continue;
      assert.ok(JSON.stringify(checkpoint).length < CHECKPOINT_BYTES, 'A checkpoint is over 16 KB.');
      const rest = await read({ startedAt, checkpoint });
      assertHas(
        new Set([...before, ...rest.records.keys()]),
        await ids(),
        `Resuming after page ${index + 1}`,
      );
      assert.deepEqual(
        rest.cursor ?? cursor,
        cursor,
        'A resumed read gave another cursor than its first attempt.',
      );
    }
  },

  async 'resumes after records before the checkpoint were removed'({ subject, clock, ids, read }) {
    const startedAt = clock.now();
    const { pages } = await read({ startedAt });
    const done = pages.slice(0, Math.ceil(pages.length / 2));
    const checkpoint = done.at(-1)?.checkpoint;
    const before = done.flatMap((page) => page.ids);
    const gone = new Set(before.filter((_, index) => index % 3 === 0));
    for (const id of [...(await subject.ids())]) if (gone.has(encodeKey(id))) await subject.remove(id);
    const rest = await read({ startedAt, checkpoint });
    assertHas(new Set([...before, ...rest.records.keys()]), await ids(), 'Resuming');
  },

  async 'loses no record that stands still while others change'({ read, whileBusy }) {
    for (let seed = 1; seed <= BUSY_SCANS; seed++) {
      const [{ records }, still] = await whileBusy(seed, read);
      assertHas(records, still, `Busy scan ${seed}`);
    }
  },

  async 'finds what changed since the last read, even in the same instant'({ subject, clock, now, read }) {
    const first = await read();
    const [edited] = (await subject.ids()) as [Key];
    const added = await subject.add(now());
    await subject.edit(edited, now());
    await clock.advance(30 * MINUTE_MS);
    assert.equal(
      first.cursor !== undefined,
      subject.source.incremental === true,
      'Only incremental sources give a cursor.',
    );
    const { records } = await read({ cursor: first.cursor });
    assertHas(records, [encodeKey(added)], 'The next read');
    if (subject.follows === 'additions') return;
    assertHas(records, [encodeKey(edited)], 'The next read');
    assert.notEqual(
      records.get(encodeKey(edited)),
      first.records.get(encodeKey(edited)),
      'The edit does not show.',
    );
  },

  async 'finds a record that was stamped before the last read and committed after it'({
    subject,
    clock,
    now,
    read,
  }) {
    await clock.advance(60 * MINUTE_MS);
    await subject.add(now());
    const stamp = new Date(clock.now() - 2 * MINUTE_MS);
    const { cursor } = await read();
    const late = await subject.add(stamp);
    await clock.advance(MINUTE_MS);
    assertHas((await read({ cursor })).records, [encodeKey(late)], 'The next read');
  },

  async 'catches up on what changed during a read'({ subject, clock, ids, read, whileBusy }) {
    const old = new Set(await ids());
    const [busy] = await whileBusy(1, read);
    await clock.advance(30 * MINUTE_MS);
    const held = new Map([...busy.records, ...(await read({ cursor: busy.cursor })).records]);
    for (const [id, print] of (await read()).records) {
      if (subject.follows !== 'additions') assert.equal(held.get(id), print, `${id} is missing or stale.`);
      else if (!old.has(id)) assertHas(held, [id], 'The next read');
    }
  },

  async 'tells removed records from live ones at a second look'({ subject, source, clock, ids, read }) {
    const live = [...(await subject.ids())];
    const [gone] = live.splice(1, 1) as [Key];
    await subject.remove(gone);
    const asked = [gone, ...live.slice(0, 2), ...live.slice(-2)].map((id) => decodeKey(encodeKey(id)));
    const found = source.recheck
      ? (await source.recheck(asked, contextOf(clock))).map(encodeKey)
      : [...(await read()).records.keys()];
    const expected = new Set(await ids());
    for (const id of asked.map(encodeKey)) {
      assert.equal(found.includes(id), expected.has(id), `The second look is wrong about ${id}.`);
    }
  },

  async 'stops when its signal aborts'(trial) {
    const controller = new AbortController();
    const stop = trial.subject.beforeRequest(() => controller.abort());
    await assert.rejects(trial.read({ signal: controller.signal }), 'The read ended as if it were complete.');
    stop();
    await assertFallsSilent(trial);
  },

  async 'stops when its reader does'(trial) {
    let pages = 0;
    for await (const _ of trial.source.read(contextOf(trial.clock))) if (++pages === 2) break;
    await assertFallsSilent(trial);
  },
};
