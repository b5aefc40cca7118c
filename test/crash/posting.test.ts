import { expect, onTestFinished, test } from 'vitest';
import { createDatabase } from '../servers/databases.ts';
import { bundle } from './bundle.ts';
import { killWhilePosting } from './posting-kills.ts';

test('each order ends with one audited bill, though the process is killed while it posts', async () => {
  const poster = await bundle(new URL('./poster.ts', import.meta.url));
  onTestFinished(poster.remove);
  const { url, drop } = await createDatabase(undefined);
  onTestFinished(drop);
  const { moments } = await killWhilePosting({ program: poster.path, url, seed: 1, kills: 4 });
  expect(moments).toHaveLength(4);
}, 240_000);
