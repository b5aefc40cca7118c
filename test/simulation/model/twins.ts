import type { Ledger } from '../world/ledger.ts';
import type { Breach, Publication, Shape } from './records.ts';

/** After a full run of a still list: each record of a shared id is staged or set aside, and a former twin is gone. */
export function twinsBreachIn(after: Publication, shape: Shape, ledger: Ledger): Breach | undefined {
  const holders = new Map(Array.from(after.records, ([key, record]) => [key, shape.trace(record)]));
  for (const [id, twin] of ledger.twins) {
    const fates = [ledger.live.get(id), twin.at(-1)].map(shape.fateOf);
    const wanted = fates.filter((fate) => typeof fate === 'object');
    const unstaged = wanted.filter(({ key, text }) => holders.get(key)?.text !== text);
    const refused = fates.includes('refused');
    const held = [...holders.values()].filter((holder) => holder.id === id).length;

    if (after.setAside.has(id) !== (refused || unstaged.length > 0))
      return ['One record per key', `${id} is ${after.setAside.has(id) ? '' : 'not '}set aside.`];
    if (unstaged.some(({ key }) => (holders.get(key)?.id ?? '') < id))
      return ['Nothing is missed', `one of the records of ${id} is not under its key.`];
    // A refused one may show a last good version.
    if (!refused && held > wanted.length - unstaged.length)
      return ['One record per key', `${id} has a record that the source lacks.`];
  }
  return undefined;
}
