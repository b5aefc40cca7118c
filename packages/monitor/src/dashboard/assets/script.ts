/** The name of the header, and of the cookie, that show an action to come from our page. */
export const TOKEN = 'sync-dashboard-action';

/** Runs in the browser. It keeps the page current and sends actions; everything else works without it. */
export const SCRIPT = `
const main = document.querySelector('main');
const offline = document.getElementById('offline');
const notice = document.getElementById('notice');
// Not a relative address: fetch refuses one if the page was opened with a password in its own.
const ask = (query, init) => fetch(location.origin + location.pathname + query, init);
const parse = async (response) => new DOMParser().parseFromString(await response.text(), 'text/html');
let timer;
let shownAt = Date.now();

function schedule(ms = Number(main.dataset.refreshMs)) {
  clearTimeout(timer);
  if (main.dataset.refreshMs) timer = setTimeout(refresh, ms);
}

// The reader keeps their place: what they have opened, scrolled and focused.
function show(fresh) {
  const all = (selector) => [...main.querySelectorAll(selector)];
  const open = new Set(all('details[open]').map((details) => details.dataset.id));
  const scrolled = all('.scroll, pre').map((box) => [box.scrollLeft, box.scrollTop]);
  const focused = all('a, button, summary').indexOf(document.activeElement);
  const { textContent: label } = document.activeElement;
  main.replaceChildren(...fresh.childNodes);
  main.dataset.refreshMs = fresh.dataset.refreshMs;
  for (const details of all('details')) details.open = open.has(details.dataset.id);
  all('.scroll, pre').forEach((box, index) => box.scrollTo(...(scrolled[index] ?? [0, 0])));
  const successor = all('a, button, summary')[focused];
  if (successor?.textContent === label) successor.focus({ preventScroll: true });
}

// A click, typing or a selection holds the page still, but not for so long that it misleads.
const isInUse = () =>
  Date.now() - shownAt < 60000 &&
  (main.matches(':active') || document.activeElement.matches('input') || !getSelection().isCollapsed);

async function refresh() {
  if (!document.hidden) {
    try {
      const response = await ask(location.search, { signal: AbortSignal.timeout(60000) });
      const page = await parse(response);
      const fresh = page.querySelector('main[data-refresh-ms]');
      offline.hidden = response.ok && fresh !== null;
      if (offline.hidden && !isInUse()) {
        show(fresh);
        shownAt = Date.now();
        document.title = page.title;
      }
    } catch {
      offline.hidden = false;
    }
  }
  schedule();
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
  if (!button) return;
  notice.textContent = await act(button).catch(() => notice.dataset.failed);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 8000);
});
document.addEventListener('visibilitychange', () => schedule(0));
schedule();
`;
