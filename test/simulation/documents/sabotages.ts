import type { Sabotage } from '../sabotage/sabotages.ts';

const broken = (file: string, find: Sabotage['find'], put: string): Sabotage => ({
  kind: 'documents',
  file,
  find,
  put,
});

/** Ways of breaking promise 13. */
export const documentSabotages: Record<string, Sabotage> = {
  'no intent before a create': broken(
    'documents/poster.ts',
    /await this\.#access\.ledger\.save\(cases\);\s+try \{/,
    'try {',
  ),
  'no wait for a late save': broken(
    'documents/recognise.ts',
    'intent.at + (settleMs || SETTLE_MS)',
    'intent.at',
  ),
  'a failed look-up taken for absence': broken(
    'documents/look-up.ts',
    /throw toSyncError\(error, 'SINK_FAILED', `Looking.*/,
    'given = [];',
  ),
  'a thawed process sends its write': broken(
    'documents/poster.ts',
    '- recordedAt <= allowed',
    '- recordedAt >= 0',
  ),
  'a time-out taken for a refusal': broken(
    'documents/poster.ts',
    'if (hadNoEffect(error)) throw error;',
    'throw error;',
  ),
  'no comparing with what was sent': broken(
    'documents/content.ts',
    '!agrees(target, pair))\n    .map',
    'false)\n    .map',
  ),
  'an un-audited bill audited again': broken(
    'documents/decide.ts',
    'rankOf(stored.status) < rankOf(posting.reached)',
    'false',
  ),
  'a deleted bill made again': broken(
    'documents/recognise.ts',
    'posting.named && (posting.reached',
    '(posting.reached',
  ),
  'a second document under a new number': broken(
    'documents/decide.ts',
    'if (!other) return undefined;',
    'return undefined;',
  ),
  'a change at the source put down to new code': broken(
    'delivery/documents/intake.ts',
    'if (changed) posting.sourceChanged = true;',
    '',
  ),
  'a baseline that skips what is set aside': broken(
    'delivery/documents/excuses.ts',
    '!problem && held',
    'held',
  ),
  'a baseline that covers later shipments': broken(
    'delivery/documents/excuses.ts',
    "leftOut ? (read ?? '') : undefined",
    'undefined',
  ),
  'a ledger that a typo wipes': broken('delivery/documents/open.ts', 'await archive(ledger);', ''),
};
