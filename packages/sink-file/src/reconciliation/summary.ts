import type { Reconciliation } from '@sync/core';
import { type ReconciliationWording, resolveWording, type Wording } from './options.ts';

export type Kind = 'onlyLeft' | 'onlyRight' | 'different' | 'duplicates' | 'unkeyed';

/** Each kind of difference: what it is called, what it means, and how many there are. */
export function findings(result: Reconciliation, { words, names: { left, right } }: Wording) {
  const kinds: [Kind, string, string][] = [
    ['onlyLeft', words.only(left), words.onlyMeans(left, right)],
    ['onlyRight', words.only(right), words.onlyMeans(right, left)],
    ['different', words.different, words.differentMeans],
    ['duplicates', words.duplicates, words.duplicatesMeans],
    ['unkeyed', words.unkeyed, words.unkeyedMeans],
  ];
  return kinds.map(([kind, label, meaning]) => ({ kind, label, meaning, count: result[kind].length }));
}

export function verdict(result: Reconciliation, wording: Wording): string {
  const open = findings(result, wording).reduce((sum, { count }) => sum + count, 0);
  if (open > 0) return wording.words.toCheck(open);
  return result.matched > 0 ? wording.words.agree : wording.words.empty;
}

/** Both sides' totals of each summed field, as a label and a decimal. */
export const sums = ({ totals }: Reconciliation, { words, names, heading }: Wording) =>
  Object.keys(totals.left.sums).flatMap((field) =>
    (['left', 'right'] as const).map((side) => ({
      label: words.total(heading(field), names[side]),
      sum: totals[side].sums[field] ?? '0',
    })),
  );

/** A few lines that say how a reconciliation came out, fit for a chat. They hold counts and totals, no records. */
export function summarizeReconciliation(result: Reconciliation, options: ReconciliationWording = {}): string {
  const wording = resolveWording('summarizeReconciliation', result, options);
  const { labelled, title, matched } = wording.words;
  return [
    labelled(title(wording.names), verdict(result, wording)),
    labelled(matched, result.matched),
    ...findings(result, wording).flatMap(({ label, count }) => (count ? labelled(label, count) : [])),
    ...sums(result, wording).map(({ label, sum }) => labelled(label, sum)),
  ].join('\n');
}
