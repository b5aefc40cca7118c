import { fakeKingdeeKapi, virtualClock } from '@sync/testing';
import { createKingdeeKapi } from '../src/index.ts';

export const path = '/kapi/v2/dtog/im/im_purreceivebill/getList_01';
export const MINUTE_MS = 60_000;

/** A fake site and a client of it, on one virtual clock. */
export function site(fakeOptions = {}, clientOptions = {}) {
  const clock = virtualClock();
  const fake = fakeKingdeeKapi({ clock, ...fakeOptions });
  const kapi = createKingdeeKapi({ ...fake.options, ...clientOptions });
  const call = (pageSize = 1) =>
    kapi.request({ path, json: { data: {}, pageNo: 1, pageSize }, idempotent: true });
  const failure = (work = call()) =>
    clock.run(work).then(
      () => Promise.reject(new Error('It was expected to fail.')),
      (error) => error,
    );
  return { clock, fake, kapi, call, failure };
}
