import type { Field } from '@sync/core';
import { html } from 'hono/html';
import { codeAndName, type Fields, isRecord } from '../records/title.ts';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { actionButton, clip, json } from './basics.ts';

const MOST_ITEMS = 100;
const DEEPEST = 2;

/** A record's code and name, or its key if it has no code. */
export function titleOf({ indexes }: Judged, key: string, record: unknown): string {
  const { code = key, name } = codeAndName(record, indexes);
  return clip(name === undefined ? code : `${code} ${name}`, 200);
}

export const recordLink = ({ link }: View, strategy: Judged, key: string, record: unknown): Html =>
  html`<a href="${link({ strategy: strategy.name, view: 'record', key })}#tabs">${titleOf(strategy, key, record)}</a>`;

/** The vendors' labels are Chinese, so an English page names a field as the API does. */
export const fieldName = ({ language }: View, known: Field[], name: string): string =>
  (language === 'zh' && known.find((field) => field.name === name && field.label)?.label) || name;

const innerFields = (known: Field[], name: string) =>
  known.flatMap((field) => (field.name === name && field.fields) || []);

function rowsOf(view: View, known: Field[], rows: [field: string, value: Html | string][]): Html {
  const row = ([field, value]: (typeof rows)[number]) =>
    html`<tr><th scope="row" title="${field}">${fieldName(view, known, field)}</th><td>${value}</td></tr>`;
  return html`<table class="fields">${rows.map(row)}</table>`;
}

function shownValue(view: View, known: Field[], value: unknown, depth: number): Html | string {
  const { words } = view;
  if (value === undefined || value === null || json(value) === '[]') return '–';
  if (value === '') return html`<span class="zero">${words.record.blank}</span>`;
  if (typeof value === 'boolean') return value ? words.verdict.yes : words.verdict.no;
  if (typeof value !== 'object') return clip(String(value), 5000);
  if (depth < DEEPEST && isRecord(value)) return fieldTable(view, known, value, depth + 1);
  if (depth >= DEEPEST || !Array.isArray(value) || !value.every(isRecord)) return clip(json(value), 5000);
  const more = value.length > MOST_ITEMS && words.frame.more(value.length - MOST_ITEMS);
  return html`${value.slice(0, MOST_ITEMS).map((item) => fieldTable(view, known, item, depth + 1))}${more}`;
}

/** A record's fields and values. */
export function fieldTable(view: View, known: Field[], record: unknown, depth = 0): Html {
  if (!isRecord(record)) return html`${clip(json(record), 5000)}`;
  return rowsOf(
    view,
    known,
    Object.entries(record).map(([field, value]) => [
      field,
      shownValue(view, innerFields(known, field), value, depth),
    ]),
  );
}

/** The fields in which two states of a record differ. */
export function changeTable(view: View, known: Field[], before: Fields, after: Fields): Html {
  const changed = [...new Set([...Object.keys(before), ...Object.keys(after)])].filter(
    (field) => json(before[field]) !== json(after[field]),
  );
  return rowsOf(
    view,
    known,
    changed.map((field) => {
      const [was, is] = [before[field], after[field]];
      // 7 and "7" read alike without their quotes.
      const show = (value: unknown) =>
        String(was) === String(is) && typeof was !== typeof is
          ? json(value)
          : shownValue(view, [], value, DEEPEST);
      return [field, html`<del>${show(was)}</del> → <ins>${show(is)}</ins>`];
    }),
  );
}

/** What a person may do about one record. Naming a document in a retry can create it, so that is asked twice. */
export function recordButtons(view: View, strategy: Judged, key: string, { dismissable = true } = {}): Html {
  const { name, waiting, version } = strategy;
  const retry = actionButton(
    view,
    { strategy: name, action: 'retry', key },
    waiting && view.words.documents.sure,
  );
  const dismiss =
    dismissable && version > 0 && actionButton(view, { strategy: name, action: 'dismiss', key });
  return html`${view.mayAct && html`<div class="buttons">${retry}${dismiss}</div>`}`;
}
