#!/usr/bin/env node
import { syncctl } from '@sync/cli';

const code = await syncctl(process.argv.slice(2));
// The configuration's pools would keep the process alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit(code)));
