import type { Row } from './fields.ts';
import type { FilterValue } from './query-options.ts';

/** A filter that the API did not apply. */
export interface Ignored {
  name: string;
  /** Applies it to a row, if the rows have its field and its meaning is plain. */
  admits?(row: Row): boolean;
}

type Filter = Readonly<Record<string, FilterValue>>;

const BOUND = /^(start|end)_(.+)/;
const WORD = /[\p{L}\p{N}_]+/gu;

/** Words with a space at each end, so that a value is found only as a whole. */
const wordsOf = (text: unknown) => ` ${String(text).match(WORD)?.join(' ') ?? ''} `;

/** The comparisons of an echo such as `[billstatus = 'C' AND org.number in ('100')]`. */
const termsOf = (echo: string) =>
  echo.split(/\s(?:and|or)\s/i).map((term) => ({
    field: /[\w.]+/.exec(term)?.[0].replaceAll('.', '_') ?? '',
    words: wordsOf(term),
  }));

function testOf(name: string, wanted: string[], sample: Row): Ignored['admits'] {
  if (name in sample) return (row) => wanted.includes(String(row[name]));
  const [, side, field = ''] = BOUND.exec(name) ?? [];
  const [bound = ''] = wanted;
  if (!(field in sample) || !/^\d{4}-\d\d-\d\d/.test(bound)) return undefined;
  return (row) => {
    const time = String(row[field] ?? '')
      .slice(0, bound.length)
      .replace('T', ' ');
    return time !== '' && (side === 'start' ? time >= bound : time <= bound);
  };
}

/**
 * The fixed filters that a reply shows to have been ignored. Its echo is searched for their values, because an
 * administrator may have named a parameter anything.
 */
export function ignoredFilters(filter: Filter, rows: readonly Row[], echo: string | undefined): Ignored[] {
  const [sample] = rows;
  if (!sample) return [];
  const terms = termsOf(echo ?? '');
  return Object.entries(filter).flatMap(([name, value]) => {
    const wanted = [value].flat().map(String);
    const own = [name, BOUND.exec(name)?.[2]];
    const echoed = terms.some(({ field, words }) =>
      own.includes(field)
        ? typeof value === 'boolean' || wanted.some((one) => words.includes(wordsOf(one)))
        : !(field in sample || field in filter) && wanted.some((one) => words.includes(wordsOf(one))),
    );
    if (value === '*' || echoed) return [];
    const admits = testOf(name, wanted, sample);
    if (admits ? rows.every(admits) : echo === undefined) return [];
    // If the reply does not echo its filter, a single value may be a pattern or a bound and not an exact match, so it
    // is not applied to the rows here.
    return {
      name,
      admits: echo === undefined && name in sample && !Array.isArray(value) ? undefined : admits,
    };
  });
}
