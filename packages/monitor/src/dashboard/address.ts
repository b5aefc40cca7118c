import { z } from 'zod';
import { LANGUAGES } from '../words/index.ts';

const ACTIONS = [
  'run',
  'full',
  'retry',
  'dismiss',
  'pause',
  'resume',
  'plan',
  'accept-delete',
  'accept-write',
] as const;

export type Action = (typeof ACTIONS)[number];

const schema = z.object({
  tenant: z.string().optional(),
  strategy: z.string().optional(),
  view: z.enum(['set-aside', 'documents', 'record', 'plan', 'mass-delete', 'mass-write']).optional(),
  /** What to search for. */
  q: z
    .string()
    .transform((text) => (text.trim() ? text.slice(0, 1000) : undefined))
    .optional(),
  /** Search on, even if a record has just that text as its key or code. */
  partial: z.literal('yes').optional(),
  /** One record's key, exactly. */
  key: z.string().optional(),
  /** Picks the set-aside records with one error code, or with one reason. */
  code: z.string().optional(),
  reason: z.string().optional(),
  /** Gives the set-aside records as a file. */
  export: z.literal('csv').optional(),
  /** Where a list that changes goes on. */
  after: z.string().optional(),
  /** A page of a fleet's tenants. */
  page: z.coerce.number().int().min(1).max(10_000).optional(),
  action: z.enum(ACTIONS).optional(),
  /** Names the hold that a person has seen and agrees to. */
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
