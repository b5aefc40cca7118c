import type { SyncStatus } from '@sync/core';
import type { html } from 'hono/html';
import { type Formats, formatsOf } from '../words/formats.ts';
import { type Language, WORDS, type Words } from '../words/index.ts';
import { type Address, hrefOf } from './address.ts';
import { type Judged, judge } from './verdict.ts';

/** Markup, in which every piece of text has been escaped. */
export type Html = ReturnType<typeof html>;

/** Who is reading, and what they asked for. */
export interface Reader {
  address: Address;
  language: Language;
  /** The zone that the host has set, if any. */
  timeZone: string | undefined;
  mayAct: boolean;
  inFleet: boolean;
  /** From a page that is refreshing itself: the stamp of the lists that it shows. */
  stamp: string | undefined;
}

/** What every part of a page is drawn with. */
export interface View extends Reader {
  words: Words;
  format: Formats;
  now: Date;
  /** The tenant's, in dependency order. */
  strategies: Judged[];
  /** A link within this tenant, in this language. */
  link(to: Address): string;
}

/** What goes into the frame that all pages share. */
export interface Page {
  view: View;
  title: string;
  body: Html;
  /** How soon the browser should ask again. Never, by default. */
  refreshMs?: number;
}

export function viewOf(reader: Reader, now = new Date(), erpZone = 'Asia/Shanghai'): View {
  const { address, language, timeZone = erpZone } = reader;
  return {
    ...reader,
    now,
    strategies: [],
    words: WORDS[language],
    format: formatsOf(language, timeZone, now),
    link: (to) => hrefOf({ tenant: address.tenant, ...to, lang: address.lang }),
  };
}

/** The view of a page about one tenant. */
export function viewIn(status: SyncStatus, reader: Reader): View {
  const strategies = judge(status);
  const asked = strategies.find(({ name }) => name === reader.address.strategy);
  const zone = [asked, ...strategies].map((one) => one?.timeZone).find(Boolean);
  return { ...viewOf(reader, status.at, zone), strategies };
}
