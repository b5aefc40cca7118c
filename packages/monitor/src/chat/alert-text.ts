import type { Alert } from '@sync/core';
import { alertDetail, alertHeadline } from '../words/alerts.ts';
import { formatsOf } from '../words/formats.ts';
import { type Language, WORDS } from '../words/index.ts';

/** The engine's own message is English, and names the calls that cure it. */
function detailOf({ data, message, at }: Alert, language: Language): string {
  const worded = language !== 'en' && alertDetail(data, language, formatsOf(language, 'UTC', at));
  if (!worded) return message;
  return data && 'reason' in data ? `${worded}${WORDS[language].chat.reason}${data.reason}` : worded;
}

/** A headline and a line of detail. The detail is kept to one line, so that a record's text cannot pass for an alert. */
export function alertText(alert: Alert, language: Language): string {
  const { namespace, strategy, label = strategy, kind, status, since, at } = alert;
  const words = WORDS[language].chat;
  const subject = [namespace === 'default' ? '' : namespace, label].filter(Boolean).join('/');
  const lasted =
    status === 'resolved' ? words.lasted(Math.ceil((at.getTime() - since.getTime()) / 60_000)) : '';
  const detail = detailOf(alert, language).replace(/\s+/g, ' ');
  return `${words[status]}${subject && `${subject}: `}${alertHeadline(kind, language)}\n${lasted}${detail}`;
}
