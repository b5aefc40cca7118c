import { parseDecimal, subtract } from '../base/decimal.ts';
import { messageOf } from '../base/errors.ts';
import type { DocumentTarget } from './document-sink.ts';

/** A value that two documents both have, and its place in them. */
interface Pair {
  path: string;
  field: string;
  ours: unknown;
  theirs: unknown;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

const isBlank = (value: unknown) => value === null || (typeof value === 'string' && !value.trim());

export const isAmount = ({ amounts }: DocumentTarget, field: string) =>
  amounts instanceof RegExp ? field.search(amounts) >= 0 : amounts.includes(field);

function* pairsOf(ours: unknown, theirs: unknown, path = '', field = ''): Generator<Pair> {
  if (ours === undefined || theirs === undefined) return;
  if (!isObject(ours) || !isObject(theirs)) yield { path, field, ours, theirs };
  else if (Array.isArray(ours) && ours.length !== theirs.length)
    yield { path: `${path}.length`, field: '', ours: ours.length, theirs: theirs.length };
  else {
    for (const name of Object.keys(ours).filter((name) => Object.hasOwn(theirs, name))) {
      yield* pairsOf(
        ours[name],
        theirs[name],
        path ? `${path}.${name}` : name,
        Array.isArray(ours) ? field : name,
      );
    }
  }
}

function agrees(target: DocumentTarget, { field, ours, theirs }: Pair): boolean {
  if (isBlank(ours) || isBlank(theirs)) return isBlank(ours) && isBlank(theirs);
  if (isObject(ours) || isObject(theirs)) return false;
  // Other text is compared as it is, since the codes 01 and 1 name different things.
  const numeric = isAmount(target, field) || typeof ours === 'number' || typeof theirs === 'number';
  const [a, b] = numeric ? [parseDecimal(ours), parseDecimal(theirs)] : [];
  return a && b ? subtract(a, b).units === 0n : String(ours) === String(theirs);
}

const shown = (value: unknown) => (isBlank(value) ? 'blank' : JSON.stringify(value).slice(0, 80));

function contentOf(target: DocumentTarget, record: unknown): unknown {
  try {
    return target.contentOf ? target.contentOf(record) : record;
  } catch {
    // Such a record is never sent, and no document says what it does.
    return undefined;
  }
}

const MOST_NAMED = 5;

/** How a stored document's content differs from a record, given as JSON. `undefined` if it says the same. */
export function differenceOf(target: DocumentTarget, data: string, content: object): string | undefined {
  const pairs = [...pairsOf(contentOf(target, JSON.parse(data)), content)];
  if (!pairs.length) return 'none of its fields could be read back';
  const differences = pairs
    .filter((pair) => !agrees(target, pair))
    .map(({ path, ours, theirs }) => `${path} is ${shown(theirs)}, not ${shown(ours)}`);
  return differences.slice(0, MOST_NAMED).join('; ') || undefined;
}

/** A record, given as JSON, with the stored document's value in each top-level field in which the two differ. */
export function asStored(target: DocumentTarget, data: string, content: object): object {
  const record = JSON.parse(data);
  const ours = contentOf(target, record);
  const differing = Object.entries(content).filter(([field, value]) =>
    [...pairsOf(ours, { [field]: value })].some((pair) => !agrees(target, pair)),
  );
  return { ...record, ...Object.fromEntries(differing) };
}

/** Why a record, given as JSON, must not be sent, if there is a reason. */
export function flawOf(target: DocumentTarget, key: string, data: string): string | undefined {
  const record = JSON.parse(data);
  for (const { path, field, ours } of pairsOf(record, record)) {
    if (isBlank(ours) && isAmount(target, field))
      return `${path} is blank, and the system would fill in its own. Give it a value in "map".`;
  }
  try {
    const flaw = target.check?.(record, key);
    if (!flaw) target.contentOf?.(record);
    return flaw;
  } catch (error) {
    return `The record could not be checked: ${messageOf(error)}`;
  }
}
