import { type Format, formatOf } from './format.ts';

const LOADERS = {
  csv: () => import('./csv/index.ts'),
  xlsx: () => import('./xlsx/index.ts'),
  ndjson: () => import('./ndjson/index.ts'),
};

/** Loads a format on first use, so that a host pays only for the libraries that it needs. */
export const loadFormat = (path: string): Promise<Format> => LOADERS[formatOf(path)]();
