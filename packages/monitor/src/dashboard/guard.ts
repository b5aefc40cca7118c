import { createHash } from 'node:crypto';
import type { Context } from 'hono';
import { getCookie } from 'hono/cookie';
import { SCRIPT, TOKEN } from './assets/script.ts';
import { STYLE } from './assets/style.ts';

const hashOf = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The headers of every answer: only our own script and style may run, and ERP data is neither cached nor framed. */
export const guardHeaders = (): Record<string, string> => ({
  'Content-Security-Policy': [
    "default-src 'none'",
    `script-src ${hashOf(SCRIPT)}`,
    `style-src ${hashOf(STYLE)}`,
    "connect-src 'self'",
    'img-src data:',
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
});

/**
 * Whether our own page sent this. It compares no host names, which a reverse proxy rewrites. Browsers send
 * `Sec-Fetch-Site` only to secure origins, so the page also puts one token in a header, which a form cannot do, and
 * in a `SameSite=Strict` cookie, which another site cannot do even where the host allows any origin.
 */
export function isFromOurPage(c: Context): boolean {
  const token = c.req.header(TOKEN);
  const site = c.req.header('Sec-Fetch-Site') ?? 'same-origin';
  return site === 'same-origin' && Boolean(token) && token === getCookie(c, TOKEN);
}
