/**
 * Everything that can go wrong, with its chance at each opportunity. A history switches on about half of them,
 * because with all of them at once few runs would get far enough to be interesting.
 */
export const chances = {
  'source: changes during a read': 0.2,
  'source: edits in place throughout': 0.25,
  'source: late commit': 0.25,
  'source: change outside the look-back': 0.06,
  'source: unstamped change': 0.06,
  'source: bulk import with one stamp': 0.05,
  'source: most records vanish': 0.03,
  'source: look-up table changes': 0.6,
  'source: unstable ties': 0.6,
  'source: two records with one id': 0.12,
  'source: clock minutes off': 1,
  'transport: request dropped': 0.03,
  'transport: reply lost': 0.03,
  'transport: delayed': 0.08,
  'transport: no answer': 0.015,
  'transport: throttled': 0.04,
  'transport: body cut short': 0.03,
  'transport: error page': 0.03,
  'transport: token expired': 0.04,
  'store: read fails': 0.004,
  'store: fails before a write': 0.015,
  'store: fails after a write': 0.015,
  'sink: fails before a write': 0.08,
  'sink: fails half way': 0.08,
  'sink: fails after a write': 0.08,
  'sink: refuses a record': 0.08,
  'process: run aborted': 0.01,
  'process: closed': 0.004,
  'process: killed': 0.008,
  'process: frozen past its lease': 0.008,
  'process: suspended': 0.002,
  'process: suspended in a sink write': 0.2,
  'process: a second one competes': 0.7,
  'process: clock differs': 1,
  'process: new version deployed': 0.12,
} as const;

export type Fault = keyof typeof chances;

/** How often each fault fired, and each thing of note happened. */
export type Counts = Map<string, number>;
