/** A switch for each thing about kapi that an administrator sets, or that nobody has published. */
export interface KapiQuirks {
  /** Whether the lists declare `start_modifytime` and `end_modifytime`. */
  timeFilter: boolean;
  /** What becomes of a parameter that an API does not declare. */
  undeclared: 'ignored' | 'refused';
  /** Whether a record stamped exactly at a bound is in the window. */
  bounds: 'inclusive' | 'exclusive';
  /** How lists are sorted. `none` is a new order for each request. */
  order: 'id' | 'newest' | 'modifytime' | 'latest-change' | 'none';
  /** Whether records that tie in sort order keep their places from one request to the next. */
  ties: 'stable' | 'unstable';
  entries: 'in-order' | 'shuffled';
  /** Whether auditing and putting into stock move `modifytime`. */
  statusChangeStamps: boolean;
  maxPageSize: number;
  largerPage: 'capped' | 'refused';
  /** The zone of the server's wall clock. */
  timeZone: string;
  /** The time-zone switch: times then carry their offset. */
  isoTimes: boolean;
  /** How far the server's clock is ahead. */
  clockOffsetMs: number;
  newTokenVoidsOld: boolean;
  tokenLifeMs: number;
  /** Whether errors come inside HTTP 200, or under a status of their own. */
  errorStatus: 'ok' | 'own';
  retryAfter: boolean;
  /** Whether the data comes with no envelope. */
  bareData: boolean;
  totalCount: 'number' | 'text' | 'absent';
  /** Whether replies echo the condition that was applied. */
  echo: boolean;
  /** Whether ids are bare JSON numbers, and zero is `0E-10`. */
  bareNumbers: boolean;
  /** Whether the same parameters are refused for 30 seconds. */
  refusesRepeats: boolean;
  /** Whether the Galaxy Flagship gateway stands in front, and demands the app's identity. */
  gateway: boolean;
  auth: 'token' | 'legacy';
  /** What comes before `/kapi`, as in `/ierp`. */
  pathPrefix: string;
}

export const usualQuirks: KapiQuirks = {
  timeFilter: true,
  undeclared: 'ignored',
  bounds: 'inclusive',
  order: 'id',
  ties: 'stable',
  entries: 'in-order',
  statusChangeStamps: true,
  maxPageSize: 1000,
  largerPage: 'capped',
  timeZone: 'Asia/Shanghai',
  isoTimes: false,
  clockOffsetMs: 0,
  newTokenVoidsOld: false,
  tokenLifeMs: 7_200_000,
  errorStatus: 'ok',
  retryAfter: false,
  bareData: false,
  totalCount: 'number',
  echo: true,
  bareNumbers: false,
  refusesRepeats: false,
  gateway: true,
  auth: 'token',
  pathPrefix: '',
};

/** Every departure from the usual behaviour, for tests to loop over. */
export const kapiQuirkCases: readonly Partial<KapiQuirks>[] = [
  { timeFilter: false },
  { timeFilter: false, echo: false },
  { timeFilter: false, undeclared: 'refused' },
  { bounds: 'exclusive' },
  { order: 'newest' },
  { order: 'modifytime' },
  { order: 'latest-change' },
  { order: 'modifytime', ties: 'unstable' },
  { order: 'none' },
  { entries: 'shuffled' },
  { statusChangeStamps: false },
  { maxPageSize: 40 },
  { maxPageSize: 100, largerPage: 'refused' },
  { timeZone: 'America/New_York' },
  { isoTimes: true },
  { clockOffsetMs: 240_000 },
  { clockOffsetMs: -240_000 },
  { newTokenVoidsOld: true, tokenLifeMs: 60_000 },
  { errorStatus: 'own', retryAfter: true },
  { bareData: true },
  { totalCount: 'text' },
  { totalCount: 'absent' },
  { bareNumbers: true },
  { refusesRepeats: true },
  { gateway: false, pathPrefix: '/ierp' },
  { gateway: false, auth: 'legacy' },
];
