import { isDeepStrictEqual } from 'node:util';
import { formatWallTime } from '../cursor/wall-time.ts';

/** A document's header, or one of its lines. */
type Values = Record<string, unknown>;

const INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[-+]\d\d:\d\d)$/;
const WALL_TIME = /^\d{4}-\d\d-\d\d[ T]\d\d:\d\d[\d:.]*$/;

function mapValues(value: unknown, change: (value: unknown, field: string) => unknown, field = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => mapValues(item, change, field));
  if (typeof value !== 'object' || value === null) return change(value, field);
  const kept = Object.entries(value)
    .map(([name, item]) => [name, mapValues(item, change, name)])
    .filter(([, item]) => item !== undefined);
  return kept.length ? Object.fromEntries(kept) : undefined;
}

function inWallTime(value: unknown, timeZone: string): unknown {
  const time = typeof value === 'string' && INSTANT.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? value : formatWallTime(time, timeZone);
}

function inOneSpelling(value: unknown): unknown {
  if (/^(true|false)$/i.test(String(value))) return Number(/true/i.test(String(value)));
  if (typeof value !== 'string') return value;
  // A bill's date keeps no time of day.
  if (WALL_TIME.test(value)) return value.slice(0, 10);
  return /^-?\d+\.\d+$/.test(value) ? value.replace(/\.?0*$/, '') : value.trim();
}

/** What adapters for ERPs do alike with the values of a document. */
export const documentValues = {
  /** Why a record must not be sent, if its number is not its key or it has an internal id. Each is `[field, value]`. */
  misnamed(key: string, number: [string, unknown], id: [string, unknown]): string | undefined {
    if (id[1] && id[1] !== '0') return `Its ${id[0]} would overwrite that record. Leave it out in "map".`;
    if (String(number[1]) === key) return undefined;
    const found = JSON.stringify(number[1]) ?? 'missing';
    return `Its ${number[0]} is ${found}, but its key is "${key}". Make the strategy's "key" give the ${number[0]}.`;
  },

  /**
   * A record as it is sent, in its own order of keys: without nulls and the objects that they leave empty, and with
   * each `Date` as the ERP's wall time. `convert` may then change any value.
   */
  toSend: (record: object, timeZone: string, convert = (value: unknown, _field: string) => value): Values =>
    Object(mapValues(record, (value, field) => convert(inWallTime(value, timeZone) ?? undefined, field))),

  /** What was sent or read back, with flags as 1 and 0, times as their day, and no padding of text or decimals. */
  toCompare: (values: object, timeZone: string): Values =>
    Object(mapValues(values, (value) => inOneSpelling(inWallTime(value, timeZone)))),

  /** What was read back, with a blank for each field that was sent, `matters`, and did not come back. */
  withBlanks(stored: Values, sent: Values, matters: (field: string) => boolean): Values {
    const filled = Object.entries(sent).flatMap(([field, value]): [string, unknown][] => {
      if (!Array.isArray(value)) return matters(field) ? [[field, stored[field] ?? null]] : [];
      const lines: unknown[] = Array.isArray(stored[field]) ? stored[field] : [];
      return [
        [field, lines.map((line, i) => documentValues.withBlanks(Object(line), Object(value[i]), matters))],
      ];
    });
    return { ...stored, ...Object.fromEntries(filled) };
  },

  /**
   * The lines of an update, each with the id of the stored line that it goes on from. `toSend` may trim those. A stored
   * line would keep a value that is no longer sent, so from the first such line on they are new ones.
   */
  withLineIds(
    lines: Values[],
    previous: unknown,
    ids: readonly unknown[],
    idField: string,
    toSend = (line: Values, _before: Values) => line,
  ): Values[] {
    const before: Values[] = Array.isArray(previous) ? previous : [];
    let removed = 0;
    let areNew = false;
    return lines.map((line, i) => {
      // A line that moves up keeps its id, and with it whatever a person has added there, such as a lot.
      const candidates = before.slice(i + removed, i + 1 + Math.max(0, before.length - lines.length));
      const skipped = candidates.findIndex((old) => isDeepStrictEqual(old, line));
      removed += Math.max(0, skipped);
      const [id, old = {}] = [ids[i + removed], before[i + removed]];
      areNew ||= id === undefined || Object.keys(old).some((field) => !(field in line));
      return areNew ? line : { [idField]: id, ...toSend(line, old) };
    });
  },
};
