import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan, fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc, virtualClock } from '@sync/testing';
import { scratchFolder } from '../support.ts';

const root = join(import.meta.dirname, '../..');

/** Runs an example as a process of its own. It inherits no variable, so it can find no real credentials. */
export async function runExample(file, { args = [], env = {}, cwd = scratchFolder() } = {}) {
  const loader = ['--conditions=@sync/source', '--import', join(root, 'node_modules/tsx/dist/loader.mjs')];
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...loader, join(root, 'examples', file), ...args],
    { cwd, env },
  );
  return stdout;
}

/** The four fakes and their clients in this process, on a virtual clock. */
export function virtualErp(options = {}) {
  const clock = virtualClock();
  const fakes = {
    yxc: fakeYxc({ clock, materials: 20, ...options }),
    cloud: fakeKingdeeCloud({ clock }),
    kapi: fakeKingdeeKapi({ clock, receiptNotices: 12 }),
    jushuitan: fakeJushuitan({ clock }),
  };
  const connect = (more = {}) => ({
    yxc: createKingdeeYxc({ ...fakes.yxc.options, ...more }),
    cloud: createKingdeeCloud({ ...fakes.cloud.options, ...more }),
    kapi: createKingdeeKapi({ ...fakes.kapi.options, ...more }),
    jushuitan: createJushuitan({ ...fakes.jushuitan.options, ...more }),
  });
  return { clock, fakes, connect };
}
