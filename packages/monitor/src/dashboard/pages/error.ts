import { SyncError } from '@sync/core';
import { html } from 'hono/html';
import { explained } from '../parts/why.ts';
import { Refusal } from '../refusal.ts';
import type { Html, Page, View } from '../view.ts';

/** Only our own errors are known to hold no secret. Anything else goes to `onError` alone. */
export const whatHappened = (view: View, id: string, error: unknown): Html =>
  error instanceof SyncError ? explained(view, id, error) : html`<p>${view.words.unexpected}</p>`;

export function errorPage(view: View, error: unknown): Page {
  const refused = error instanceof Refusal;
  const reason = refused
    ? html`<p>${view.words.refusals[error.reason]}</p>`
    : whatHappened(view, 'page', error);
  return {
    view,
    title: view.words.frame.noPage,
    body: html`<div class="card prompt"><h1>${view.words.frame.noPage}</h1><div id="reason">${reason}</div></div>`,
    refreshMs: refused ? undefined : 10_000,
  };
}
