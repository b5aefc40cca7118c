import type { ErrorCode, Field, RejectedRecord } from '@sync/core';
import { html } from 'hono/html';
import { ERRORS } from '../../words/errors.ts';
import { NEEDS } from '../../words/needs.ts';
import type { Html, View } from '../view.ts';
import { clip, folded } from './basics.ts';
import { fieldName } from './record.ts';

/** What a code means. A custom source may bring one that we do not know. */
export const plainly = ({ language, words }: View, code: ErrorCode): string =>
  ERRORS[code]?.[language] ?? words.unexpected;

/** An error in the reader's language, with the engine's own message beneath it. */
export function explained(view: View, id: string, error: { code: ErrorCode; message: string }): Html {
  return html`<p>${plainly(view, error.code)}</p>${folded(id, view.words.frame.detail, `${error.code} ${error.message}`)}`;
}

type Problem = Pick<RejectedRecord, 'code' | 'reason' | 'missing' | 'fields' | 'need'>;

/** Why a record is set aside, in the reader's language. */
export function whyOf(view: View, { code, missing, fields, need }: Problem, known: Field[]): string {
  const { words, strategies, language } = view;
  if (missing) {
    const lacking = strategies.find(({ name }) => name === missing.strategy)?.title ?? missing.strategy;
    return words.setAside.missing(lacking, missing.value);
  }
  if (fields?.length)
    return words.setAside.invalid(
      fields.map((field) => fieldName(view, known, field)).join(words.frame.comma),
    );
  return (need && NEEDS[need]?.[language]) ?? plainly(view, code);
}

/** The same, with the reason beneath. It stands open if it is in the words of the destination or of the host. */
export function why(view: View, id: string, problem: Problem, known: Field[]): Html {
  const { code, reason } = problem;
  const open = view.language === 'en' || code === 'SINK_REJECTED' || code === 'MAP_FAILED';
  const detail = open
    ? html`<p class="said">${clip(reason, 1000)}</p>`
    : folded(id, view.words.frame.detail, reason);
  return html`<p class="why">${whyOf(view, problem, known)}</p>${detail}`;
}
