import type { DeliveryState, DeliveryTrace } from '@sync/core';
import { html } from 'hono/html';
import type { Health } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { badge, clip, folded } from './basics.ts';

const TONES: Record<DeliveryState, Health> = {
  delivered: 'healthy',
  baselined: 'healthy',
  pending: 'pending',
  dismissed: 'pending',
  unknown: 'pending',
  'awaiting-approval': 'pending',
  refused: 'warning',
  'needs-person': 'warning',
};

/** Where a record stands with its destination, since when, and under which id. */
export function deliveryLine(view: View, delivery: DeliveryTrace, { withReason = true } = {}): Html {
  const { words, format } = view;
  const { state, at, remoteId, reason } = delivery;
  const id = remoteId !== undefined && html`<span>${words.record.remoteId} <code>${remoteId}</code></span>`;
  const said =
    withReason &&
    reason &&
    (state === 'awaiting-approval'
      ? html`<p class="said">${clip(reason, 1000)}</p>`
      : folded('delivery', words.frame.detail, reason));
  return html`<p class="delivery">${badge(TONES[state], words.delivery[state])} <small>${format.time(at)}</small> ${id}</p>
    ${state === 'unknown' && html`<p class="why">${words.documents.unknown}</p>`}${said}`;
}
