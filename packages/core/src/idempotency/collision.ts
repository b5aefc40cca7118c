import { fingerprint } from './fingerprint.ts';
import { idIn } from './origin.ts';

/** A source record that wants a key. */
export interface Claim {
  origin: string;
  /** The mapped record, as JSON. */
  data: string;
}

/**
 * Which of two records with one key is kept, whatever the order they came in. The larger id wins, since it is
 * usually the newer record; between equal ids the content decides.
 */
export function beats(a: Claim, b: Claim): boolean {
  const [idA, idB] = [idIn(a.origin), idIn(b.origin)];
  if (idA !== idB) return idA.length === idB.length ? idA > idB : idA.length > idB.length;
  const [printA, printB] = [fingerprint(JSON.parse(a.data)), fingerprint(JSON.parse(b.data))];
  return printA === printB ? a.origin > b.origin : printA > printB;
}
