import assert from 'node:assert/strict';
import type { DocumentSink } from '@sync/core';
import type { Host, Quantities } from './host.ts';
import type { DocumentSubject } from './subject.ts';

/** What one test works with. */
export interface Trial {
  host: Host;
  subject: DocumentSubject<object>;
  target: DocumentSink<object>['documents'];
}

const call = { signal: new AbortController().signal, onRequest() {} };

/** Posts documents, and expects each to be delivered and to be there once. */
export async function assertPosts(host: Host, quantities: Quantities): Promise<void> {
  for (const delivery of await host.post(quantities)) {
    assert.equal(delivery?.state, 'delivered', delivery?.reason);
    assert.ok(delivery.remoteId, 'A document has no id.');
  }
  await host.assertHolds(Object.keys(quantities));
}

/** What a document sink must do, by the name of the test. */
export const checks: Record<string, (trial: Trial) => Promise<void>> = {
  async 'posts each document once, and tells numbers that are alike apart'({ host }) {
    await assertPosts(host, { 'DOC-10': 1, 'DOC-012': 1 });
    await assertPosts(host, { 'DOC-10': 1, 'DOC-012': 1, 'DOC-1': 1, 'DOC-12': 1, 'DOC-100': 2 });
  },

  async 'finds a document by its number, and takes it as far as it is to go'({ host, subject, target }) {
    await assertPosts(host, { 'DOC-1': 1 });
    const [stored] = await target.find([{ key: 'DOC-1', record: subject.record('DOC-1', 1) }], call);
    const enough = ['saved', 'submitted', 'audited'];
    assert.ok(
      enough.indexOf(stored?.status ?? '') >= enough.indexOf(target.until),
      `It is ${stored?.status}.`,
    );
  },

  async 'adopts its documents after the store is lost'({ host }) {
    await assertPosts(host, { 'DOC-1': 1, 'DOC-2': 2 });
    host.forget();
    await assertPosts(host, { 'DOC-1': 1, 'DOC-2': 2, 'DOC-3': 3 });
  },

  async "does not take a stranger's document for its own"({ host }) {
    await assertPosts(host, { 'DOC-1': 1 });
    host.forget();
    const [delivery] = await host.post({ 'DOC-1': 2 });
    assert.equal(delivery?.state, 'needs-person', 'The content that "find" gives must show the quantity.');
    await host.assertHolds(['DOC-1']);
  },

  async 'shows both of two documents with one number, if the system allows them'({ host, subject, target }) {
    await assertPosts(host, { 'DOC-1': 1 });
    const document = { key: 'DOC-1', record: subject.record('DOC-1', 1) };
    await target.create([{ ...document, attempt: crypto.randomUUID() }], call).catch(() => {});
    assert.equal((await target.find([document], call)).length, [...(await subject.numbers())].length);
  },

  async 'posts an awkward number once, or refuses it'({ host }) {
    const numbers = ['DOC-1', "O'Neil", 'a"b', "x' or '1'='1", 'DOC-%', 'a,b', 'a&b=c', '出库-1'];
    const quantities = Object.fromEntries(numbers.map((number) => [number, 1]));
    const deliveries = await host.post(quantities);
    host.forget();
    await host.post(quantities);
    await host.assertHolds(numbers.filter((_, i) => deliveries[i]?.state !== 'refused'));
  },

  async 'updates a document that can be changed, and otherwise asks for a person'({ host, target }) {
    await assertPosts(host, { 'DOC-1': 1 });
    const changeable = target.update && (target.kind === 'master' || target.until === 'saved');
    if (changeable) return assertPosts(host, { 'DOC-1': 2 });
    assert.equal((await host.post({ 'DOC-1': 2 }))[0]?.state, 'needs-person');
    await host.assertHolds(['DOC-1']);
  },

  async 'removes or holds the document of a record that leaves, and has one when it returns'({
    host,
    target,
  }) {
    await assertPosts(host, { 'DOC-1': 1, 'DOC-2': 2 });
    const [delivery] = await host.post({ 'DOC-1': 1 }, undefined, ['DOC-2']);
    assert.equal(
      delivery?.state,
      target.onDelete === 'remove' ? 'delivered' : 'needs-person',
      delivery?.reason,
    );
    await host.assertHolds(target.onDelete === 'remove' ? ['DOC-1'] : ['DOC-1', 'DOC-2']);
    // A system that only voids may refuse to use the number again.
    const [, again] = await host.post({ 'DOC-1': 1, 'DOC-2': 2 });
    await host.assertHolds(again?.state === 'delivered' ? ['DOC-1', 'DOC-2'] : ['DOC-1']);
  },

  async 'keeps its id across restarts'({ subject, target }) {
    const sink = await subject.sink();
    await sink.close?.();
    assert.equal(sink.id, target.id);
  },
};
