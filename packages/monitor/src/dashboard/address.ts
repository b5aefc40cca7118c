import { z } from 'zod';
import { LANGUAGES } from './words/index.ts';

const schema = z.object({
  tenant: z.string().optional(),
  strategy: z.string().optional(),
  view: z.enum(['set-aside', 'record', 'mass-delete']).optional(),
  /** What to search for. */
  q: z.string().optional(),
  /** One record's key, exactly. */
  key: z.string().optional(),
  page: z.coerce.number().int().min(1).max(10_000).optional(),
  action: z.enum(['run', 'full', 'accept-delete']).optional(),
  /** Names the refusal that a person has seen and accepts. */
  confirm: z.string().optional(),
  lang: z.enum(LANGUAGES).optional(),
});

/** Which page is asked for. It is all in the query, so that the dashboard need not know where it is mounted. */
export type Address = z.output<typeof schema>;

export const addressOf = (query: Record<string, string>): Address | undefined => schema.safeParse(query).data;

/** The names and values of an address, for a query or a form. */
export const fieldsOf = (address: Address): [string, string][] =>
  Object.entries(address).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));

export const hrefOf = (address: Address): string => `?${new URLSearchParams(fieldsOf(address))}`;
