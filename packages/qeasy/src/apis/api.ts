import type { Source } from '@sync/core';
import type { Metadata } from '../document/metadata.ts';
import type { Parameter } from '../document/parameters.ts';
import type { Row } from '../records/row.ts';

/** What a translation starts from. */
export interface Job {
  metadata: Metadata;
  parameters: Parameter[];
  /** The fields that `id` names. */
  key: string[];
  formId: string | undefined;
}

/** A query in the terms of one of the clients. */
export interface Translation<Client> {
  /** Whatever decides which records the query gives, time aside. */
  selection: unknown;
  /** The time window, if it has one. */
  window: { lookbackMs?: number } | undefined;
  open(client: Client): Source<unknown>;
  /** The part of the metadata that only the client checks, if not `request`. */
  uncheckedPath?: string;
  /** Gives a record the names under which the platform staged it. */
  rename?(record: Row): Row;
  notes?: string[];
}

/** One of the APIs that metadata can name. */
export interface Api<Client> {
  /** Matches its values of `api`. */
  pattern: RegExp;
  /** The function that makes its client, and a method that only this client has. */
  factory: string;
  method: keyof Client;
  translate(job: Job): Translation<Client>;
}
