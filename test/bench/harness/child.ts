// A process that calls one exported function and sends back its result. It lasts while that leaves work open.
import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const STATUS = '/proc/self/status';

/** On Linux `maxRSS` starts at the parent's, so the kernel is asked for this program's own. */
function peakMb(): number {
  const own = existsSync(STATUS) && /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))?.[1];
  return Number(own || process.resourceUsage().maxRSS) / 1024;
}

const [path = '', name = '', input = ''] = process.argv.slice(2);
const module = await import(pathToFileURL(path).href);
const result = await module[name](JSON.parse(input));
process.send?.({ ...result, peakMb: peakMb() });
process.once('disconnect', () => process.exit());
process.channel?.unref();
