// load.ts <database> <records>: a first run, on the packages of whichever release this file is copied into.
import { withSync } from '../../contenders/store.ts';
import { feed, material, materialsOf } from './data.ts';

const [database = '', size] = process.argv.slice(2);
await withSync(database, [materialsOf(feed(Number(size), material).source)], (sync) => sync.runAll());
