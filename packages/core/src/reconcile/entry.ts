import type { SideName } from './result.ts';

/** What is kept of one record until the sides are paired. */
export interface SideEntry {
  /** The key as JSON; for a record without one, {@link unkeyedAt}. */
  key: string;
  side: SideName;
  /** What is compared, as JSON; for a record without a key, the report of it. */
  content: string;
  /** Its place in the order of reading, from 1. */
  position: number;
}

const UNKEYED = '~';

/** Stands in for a key, so that records without one sort last and in the order of reading. */
export const unkeyedAt = (side: SideName, position: number): string =>
  `${UNKEYED}${side}${String(position).padStart(10, '0')}`;

export const isUnkeyed = ({ key }: SideEntry): boolean => key.startsWith(UNKEYED);

/** A line that sorts by key, side and content. JSON holds no tab or line feed. */
export const toLine = ({ key, side, content, position }: SideEntry): string =>
  [key, side, content, position].join('\t');

export function fromLine(line: string): SideEntry {
  const [key = '', side, content = '', position] = line.split('\t');
  return { key, side: side === 'left' ? 'left' : 'right', content, position: Number(position) };
}
