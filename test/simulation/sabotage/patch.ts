import { readFileSync } from 'node:fs';
import { sabotages } from './sabotages.ts';

/** The file that a sabotage breaks, with its broken source. Throws if the patch no longer applies. */
export function patched(name: string): { url: string; source: string } {
  const sabotage = sabotages[name];
  if (!sabotage)
    throw new RangeError(`There is no sabotage "${name}". Known: ${Object.keys(sabotages).join('; ')}.`);
  const { file, find, put } = sabotage;
  const url = new URL(`../../../packages/core/src/${file}`, import.meta.url);
  const sound = readFileSync(url, 'utf8');
  const source = sound.replace(find, put);
  if (source === sound) throw new Error(`The sabotage "${name}" no longer applies: ${file} lacks ${find}.`);
  return { url: url.href, source };
}
