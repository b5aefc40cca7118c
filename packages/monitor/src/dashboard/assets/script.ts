/** The name of the header, and of the cookie, that show an action to come from our page. */
export const TOKEN = 'sync-dashboard-action';

/** The name of the header in which a page says which lists it already shows. */
export const STAMP = 'sync-dashboard-stamp';

/** Runs in the browser. It keeps the page current and sends actions; everything else works without it. */
export const SCRIPT = `
const main = document.querySelector('main');
const offline = document.getElementById('offline');
const notice = document.getElementById('notice');
// Not a relative address: fetch refuses one if the page was opened with a password in its own.
const ask = (query, init) => fetch(location.origin + location.pathname + query, init);
const parse = async (response) => new DOMParser().parseFromString(await response.text(), 'text/html');
let timer;
let asking;

function schedule(ms = Number(main.dataset.refreshMs)) {
  clearTimeout(timer);
  if (main.dataset.refreshMs) timer = setTimeout(refresh, ms);
}

const alike = (a, b) =>
  a.nodeName === b.nodeName && a.dataset?.id === b.dataset?.id && a.classList?.[0] === b.classList?.[0] &&
  a.dataset?.action === b.dataset?.action;

// Only what differs is touched, so what the reader has selected, typed, opened or tapped stays.
function patch(shown, fresh) {
  if (!fresh.attributes) return shown.data === fresh.data || (shown.data = fresh.data);
  if (fresh.hasAttribute('data-unchanged')) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === 'open' || value === shown.getAttribute(name)) continue;
    value === null ? shown.removeAttribute(name) : shown.setAttribute(name, value);
  }
  const left = [...shown.childNodes];
  for (const child of [...fresh.childNodes]) {
    const at = left.findIndex((old, index) => (child.attributes || index === 0) && alike(old, child));
    if (at < 0) shown.insertBefore(child, left[0] ?? null);
    for (const [index, old] of left.splice(0, at + 1).entries()) index < at ? old.remove() : patch(old, child);
  }
  for (const old of left) old.remove();
}

async function refresh() {
  if (document.hidden) return;
  asking?.abort();
  const mine = (asking = new AbortController());
  const late = setTimeout(() => (offline.hidden = false), 8000);
  const givenUp = setTimeout(() => mine.abort(), 60000);
  try {
    const headers = { '${STAMP}': main.querySelector('[data-stamp]')?.dataset.stamp ?? '' };
    const response = await ask(location.search, { headers, signal: mine.signal });
    const page = await parse(response);
    const fresh = page.querySelector('main[data-refresh-ms]');
    offline.hidden = response.ok && fresh !== null;
    if (offline.hidden) {
      patch(main, fresh);
      document.title = page.title;
    }
  } catch {
    if (asking === mine) offline.hidden = false;
  }
  clearTimeout(late);
  clearTimeout(givenUp);
  if (asking === mine) schedule();
}

async function act(button) {
  const token = crypto.getRandomValues(new Uint32Array(4)).join('-');
  document.cookie = '${TOKEN}=' + token + '; SameSite=Strict; Path=/; Max-Age=60';
  const response = await ask(button.dataset.action, { method: 'POST', headers: { '${TOKEN}': token } });
  if (response.status !== 202) return (await parse(response)).querySelector('#reason p').textContent;
  if (button.dataset.then) location.assign(button.dataset.then);
  schedule(300);
  return notice.dataset.asked;
}

let noticeTimer;
main.addEventListener('click', async ({ target }) => {
  const button = target.closest('button[data-action]');
  if (!button || (button.dataset.question && !confirm(button.dataset.question))) return;
  notice.textContent = await act(button).catch(() => notice.dataset.failed);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 8000);
});
document.addEventListener('visibilitychange', () => document.hidden || schedule(0));
// The Back button may show a page as it was left.
addEventListener('pageshow', ({ persisted }) => persisted && schedule(0));
schedule();
`;
