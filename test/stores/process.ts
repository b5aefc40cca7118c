// A host process for the tests to start, freeze and kill: process.ts <job> <database> <name>
import { openStore } from '../servers/databases.ts';
import { leaseOn, publishing, puts, staging } from './support.ts';

const [job = '', url = '', name = ''] = process.argv.slice(2);
const { store, end } = openStore(url, { connections: 1 });
const told = () => new Promise((resolve) => process.once('message', resolve));

const jobs = {
  /** Opens the store when told to, and publishes twenty times. */
  async publish() {
    process.send?.('ready');
    await told();
    const lease = await leaseOn(store, name);
    for (let i = 0; i < 20; i++) await lease.commit(publishing(puts({ [`k${i}`]: i })));
    await lease.expose([{ name: 'n', type: 'integer' }]);
    await end();
  },

  /** Stops inside a commit, once that has locked its dataset, and reports how the commit ended. */
  async freeze() {
    const lease = await leaseOn(store, name);
    const trap = {
      op: 'put' as const,
      shelf: 'origins' as const,
      key: 'k',
      get data() {
        if (!frozen) process.send?.('freezing') && process.kill(process.pid, 'SIGSTOP');
        frozen = true;
        return '1';
      },
    };
    let frozen = false;
    const outcome = await lease
      .commit(publishing([...puts({ k: 'frozen', stray: 1 }), trap]))
      .catch(({ code }) => code);
    const retry = await lease.commit(staging([])).catch(({ code }) => code);
    await new Promise((sent) => process.send?.([outcome, retry], sent));
    await end();
  },

  /** Ends without closing the store. */
  async forget() {
    await (await leaseOn(store, name)).commit(publishing(puts({ k: 1 })));
  },

  /** Exits in the middle of a commit. */
  async exit() {
    const lease = await leaseOn(store, name);
    const records = Object.fromEntries(Array.from({ length: 20_000 }, (_, i) => [`k${i}`, i]));
    await lease.commit(publishing(puts({ first: 1 })));
    setTimeout(() => process.exit(0), 50);
    for (;;) await lease.commit(staging(puts(records)));
  },
};

await jobs[job]();
process.disconnect();
