import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const TOKEN = 'CANARY-token';

const HOUR_MS = 3_600_000;
const hmac = (key, message) => createHmac('sha256', key).update(message).digest('base64');

// Each robot's reply to too many messages.
const THROTTLED = {
  '/robot/send': [200, { errcode: 660026, errmsg: 'sending too many messages per minute' }],
  '/cgi-bin/webhook/send': [200, { errcode: 45009, errmsg: 'api freq out of limit' }],
  [`/open-apis/bot/v2/hook/${TOKEN}`]: [400, { code: 9499, msg: 'too many request', data: {} }],
};

/** The three robots on one loopback port. Each checks its token, signature, keyword, size and rate. */
export async function fakeRobots({ secret = '', keyword = '', now = Date.now, perMinute = Infinity } = {}) {
  const delivered = [];
  const requests = [];
  /** Replies to give before any others: `[status, body]`. */
  const faults = [];
  const times = [];
  const fresh = (ms) => Math.abs(now() - ms) <= HOUR_MS;
  const accept = (text, reply) => delivered.push(text) && reply;

  const routes = {
    '/robot/send'(query, { text }) {
      if (query.get('access_token') !== TOKEN) return { errcode: 400101, errmsg: 'token is not exist' };
      const timestamp = query.get('timestamp');
      const signed =
        fresh(Number(timestamp)) && query.get('sign') === hmac(secret, `${timestamp}\n${secret}`);
      if (secret && !signed) return { errcode: 310000, errmsg: 'sign not match' };
      if (!text.content.includes(keyword)) return { errcode: 310000, errmsg: 'keywords not in content' };
      return accept(text.content, { errcode: 0, errmsg: 'ok' });
    },
    '/cgi-bin/webhook/send'(query, { text }) {
      if (query.get('key') !== TOKEN) return { errcode: 93000, errmsg: 'invalid webhook url' };
      if (Buffer.byteLength(text.content) > 2048) return { errcode: 40058, errmsg: 'too long' };
      return accept(text.content, { errcode: 0, errmsg: 'ok' });
    },
    [`/open-apis/bot/v2/hook/${TOKEN}`](_query, { timestamp, sign, content }) {
      const signed = fresh(timestamp * 1000) && sign === hmac(`${timestamp}\n${secret}`, '');
      if (secret && !signed) return { code: 19021, msg: 'sign match fail' };
      if (!content.text.includes(keyword)) return { code: 19024, msg: 'Key Words Not Found' };
      return accept(content.text, { code: 0, msg: 'success', data: {} });
    },
  };

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const body = await json(request);
    requests.push({ url: request.url, headers: request.headers, body });
    times.push(now());
    const throttled =
      times.filter((at) => at > now() - 60_000).length > perMinute ? THROTTLED[pathname] : undefined;
    const [status, reply] = faults.shift() ??
      throttled ?? [200, routes[pathname]?.(searchParams, body) ?? 'ok'];
    response.writeHead(status).end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const origin = `http://127.0.0.1:${server.address().port}`;
  const urls = {
    dingTalk: `${origin}/robot/send?access_token=${TOKEN}`,
    weCom: `${origin}/cgi-bin/webhook/send?key=${TOKEN}`,
    feishu: `${origin}/open-apis/bot/v2/hook/${TOKEN}`,
    webhook: `${origin}/hooks/${TOKEN}`,
  };
  return { urls, delivered, requests, faults };
}
