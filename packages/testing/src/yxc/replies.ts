import { createCipheriv } from 'node:crypto';
import type { Json } from '@sync/core';
import { jsonResponse, rawNumber } from '../fake/json.ts';

export const success = (data: unknown): Response =>
  jsonResponse({ errcode: 0, description: 'success', data });

export const failure = (status: number, errcode: number, description: string): Response =>
  jsonResponse({ errcode, description }, { status });

/** The gateway's own refusals have a status of their own. */
export const gatewayFailure = (errcode: number, description: string): Response =>
  failure(519, errcode, `${description}[GW]`);

const PRIVATE = /^(mobile|email|addr|address|bank_account|contact_(phone|address))$/;
const NUMERIC = /^(id|\w+_id|rate|tax_rate|qty|valid_qty|price|amount)$/;
const DIGITS = /^-?(0|[1-9]\d*)(\.\d+)?$/;

type Value = Json | undefined;

function mapTexts(value: unknown, change: (text: string, field: string) => unknown, field = ''): unknown {
  if (typeof value === 'string') return change(value, field);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, mapTexts(item, change, name)]),
  );
}

/** A record with its contact fields encrypted. */
export const encrypted = (record: Value, clientSecret: string) =>
  mapTexts(record, (text, field) => {
    if (!text || !PRIVATE.test(field)) return text;
    const cipher = createCipheriv('aes-256-cbc', Buffer.alloc(32, clientSecret), '5e8y6w45ju8w9jq8');
    return Buffer.concat([cipher.update(text), cipher.final()]).toString('base64');
  });

/** A record with its ids and decimals as bare numbers. */
export const withBareNumbers = (record: unknown) =>
  mapTexts(record, (text, field) => (NUMERIC.test(field) && DIGITS.test(text) ? rawNumber(text) : text));
