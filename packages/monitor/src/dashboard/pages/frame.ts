import { html, raw } from 'hono/html';
import { hrefOf } from '../address.ts';
import { SCRIPT } from '../assets/script.ts';
import { STYLE } from '../assets/style.ts';
import type { Html, Page, View } from '../view.ts';

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6" fill="none" stroke="#2b7a9b" stroke-width="3" stroke-dasharray="15 3.85"/></svg>',
)}`;

function breadcrumbs({ address, inFleet, link, words, strategies }: View): Html[] {
  const { tenant, strategy, lang } = address;
  const crumb = (href: string, label: string) => html`<a href="${href}">${label}</a>`;
  return [
    crumb(hrefOf({ lang }), inFleet ? words.fleet.tenants : words.frame.overview),
    ...(inFleet && tenant ? [crumb(link({}), tenant)] : []),
    ...(strategy
      ? [crumb(link({ strategy }), strategies.find(({ name }) => name === strategy)?.title ?? strategy)]
      : []),
  ];
}

/** The document around a page. Its style and script are inline, so that it needs no other address. */
export function frame({ view, title, body, refreshMs }: Page): Html {
  const { address, language, words, format, now, mayAct } = view;
  const other = language === 'en' ? 'zh' : 'en';
  return html`<!doctype html>
<html lang="${words.locale}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · @sync</title>
<link rel="icon" href="${ICON}">
<style>${raw(STYLE)}</style>
</head>
<body>
<header class="top">
  <b>@sync</b>
  <nav>${breadcrumbs(view)}</nav>
  <a href="${hrefOf({ ...address, lang: other })}" lang="${other}">${words.otherLanguage}</a>
</header>
<p id="offline" class="banner warning" role="alert" hidden>${words.frame.offline}</p>
<p id="notice" class="banner" role="status" data-asked="${words.actions.asked}" data-failed="${words.unexpected}" hidden></p>
<main data-refresh-ms="${refreshMs}">
${body}
<footer>${words.frame.asOf(format.time(now), format.timeZone)} ${!refreshMs && words.frame.still} ${!mayAct && words.frame.readOnly}</footer>
</main>
<script type="module">${raw(SCRIPT)}</script>
</body>
</html>`;
}
