import { InvalidArgumentError } from 'commander';

// Readers for the values of options.

export function count(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number.');
}

/** A time must name its zone: the host's is seldom the ERP's. */
export function instant(text: string): Date {
  const time = new Date(text);
  if (/T.*(Z|[+-]\d\d:\d\d)$/.test(text) && !Number.isNaN(time.getTime())) return time;
  throw new InvalidArgumentError('Expected a time with its zone, such as 2027-01-31T00:00+08:00.');
}
