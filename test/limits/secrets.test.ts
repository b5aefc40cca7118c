import { once } from 'node:events';
import { createServer } from 'node:net';
import { createWorker } from '@sync/bullmq';
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { dingTalkChannel, feishuChannel, webhookChannel, weComChannel } from '@sync/monitor';
import { createJushuitan } from '@sync/sink-jushuitan';
import { mysqlStore, mysqlTable } from '@sync/sink-mysql';
import { postgresStore, postgresTable } from '@sync/sink-postgres';
import { fakeJushuitan, fakeKingdeeCloud, fakeKingdeeKapi, fakeServer, fakeYxc } from '@sync/testing';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useServer } from '../servers/index.ts';
import { echoes, everythingSeen, leaksIn, shown } from './canary.ts';

const CANARY = 'CANARY+/=&0123456789abcdefCANARY';
const ECHO = 'The server echoes';
const CARRIES_A_SECRET = /token|signature$|^sign$|sessionid|identity|^key$|authorization/i;

/** The ways to refuse: each vendor's envelope in one body, then plain text, then a proxy's page. */
const refusals = [
  (said) =>
    Response.json({
      ...{ errcode: 9, description: said, errmsg: said, code: 9, msg: said, errorCode: '601', message: said },
      Result: { ResponseStatus: { IsSuccess: false, MsgCode: 4, Errors: [{ Message: said }] } },
    }),
  (said) => new Response(said, { status: 400 }),
  (said) => new Response(`<html><title>${said}</title></html>`, { status: 503 }),
];

/** Stands before a fake on loopback and learns every secret that passes. On demand it refuses, quoting them. */
async function echoing(fake, configured: string[]) {
  const secrets = new Set(configured);
  const front = { secrets, refuse: undefined, url: '' };
  const { url, close } = await fakeServer((request, { url, headers, body }) => {
    const fields = [
      ...url.searchParams,
      ...headers,
      ...(body.startsWith('{') ? [] : new URLSearchParams(body)),
    ];
    const carried = fields.flatMap(([name, value]) => (CARRIES_A_SECRET.test(name) ? [value] : []));
    const quoted = `${ECHO} ${[...configured, ...carried].flatMap(echoes).join(' ')}`;
    for (const value of carried) secrets.add(value);
    return front.refuse?.(quoted) ?? fake.fetch(request);
  }).listen();
  onTestFinished(close);
  return Object.assign(front, { url });
}

const cloud = (auth) => () => {
  const fake = fakeKingdeeCloud({ password: `1${CANARY}`, appSecret: CANARY });
  const { password, appId } = fake.credentials;
  return {
    fake,
    secrets: [CANARY, password, appId.split('_')[1]],
    connect: (options) => createKingdeeCloud({ ...options, password, auth }),
    use: (client) => ({ source: client.auxiliaryData() }),
  };
};

const kapi = (auth) => () => ({
  fake: fakeKingdeeKapi({ clientSecret: CANARY, identity: `1${CANARY}`, quirks: { auth, gateway: true } }),
  secrets: [CANARY, `1${CANARY}`],
  connect: createKingdeeKapi,
  use: (client) => ({ source: client.receiptNotices() }),
});

const jushuitan = (own) => () => {
  const fake = fakeJushuitan({ appSecret: CANARY, rateLimit: false });
  fake.refuse(() => `${ECHO} ${[CANARY, fake.latestTokens().accessToken].flatMap(echoes).join(' ')}`);
  return {
    fake,
    secrets: [CANARY],
    connect: (options) => createJushuitan({ ...options, ...own }),
    use: (client) => ({ sink: client.skus() }),
  };
};

const clients = {
  YXC: () => ({
    fake: fakeYxc({ clientSecret: CANARY, rateLimit: false }),
    secrets: [CANARY],
    connect: createKingdeeYxc,
    use: (client) => ({ source: client.currencies() }),
  }),
  'K3 by signature': cloud('sign'),
  'K3 by app secret': cloud('appSecret'),
  'K3 by password': cloud('password'),
  'K3 by signed headers': cloud('signedHeaders'),
  kapi: kapi('token'),
  'legacy kapi': kapi('legacy'),
  'Jushuitan with a given token': jushuitan({}),
  'Jushuitan with its own token': jushuitan({ accessToken: undefined }),
};

test.each(Object.keys(clients))('%s shows no secret, though its server echoes them all', async (name) => {
  const { fake, secrets, connect, use } = clients[name]();
  const front = await echoing(fake, secrets);
  const tokenCache = new Map();
  const baseUrl = front.url + new URL(fake.options.baseUrl).pathname;
  const options = { ...fake.options, baseUrl, fetch: undefined, tokenCache, retry: { attempts: 1 } };
  const client = connect(options);
  // Refused while signing in, then served, then refused with a token.
  const steps = [refusals[2], undefined, ...refusals].map((refuse) => () => Object.assign(front, { refuse }));
  const seen = await everythingSeen({ ...use(client), steps });
  const misconfigured = await Promise.resolve({ ...options, timeZone: CANARY, secret: CANARY })
    .then(connect)
    .catch((error) => error);

  expect(seen).toContain(`${ECHO} ***`);
  expect(misconfigured.code).toBe('INVALID_OPTION');
  expect(front.secrets.size).toBeGreaterThan(secrets.length);
  expect(leaksIn(seen + shown([client, tokenCache, misconfigured]), front.secrets)).toEqual([]);
});

test.each([
  [
    'DingTalk',
    (url, token) => dingTalkChannel({ url: `${url}/robot/send?access_token=${token}`, secret: CANARY }),
  ],
  ['WeCom', (url) => weComChannel({ url: `${url}/webhook/send?key=${encodeURIComponent(CANARY)}` })],
  ['Feishu', (url, token) => feishuChannel({ url: `${url}/hook/${token}`, secret: CANARY })],
  [
    'a webhook',
    (url, token) =>
      webhookChannel({ url: `${url}/${token}`, headers: { authorization: `Bearer ${CANARY}` } }),
  ],
])('%s shows no secret, though its server echoes them all', async (name, open) => {
  const token = 'CANARY-in-the-address';
  const front = await echoing(undefined, name === 'WeCom' ? [CANARY] : [CANARY, token]);
  const channel = open(front.url, token);
  const errors = [];
  for (front.refuse of refusals) await channel.send('Hello').catch((error) => errors.push(error));
  expect(errors.at(-1).message).toContain(`${ECHO} ***`);
  expect(leaksIn(shown([channel, errors]), front.secrets)).toEqual([]);
});

describe('a database that refuses a connection by quoting its password', () => {
  const said = `${ECHO} ${echoes(CANARY).join(' ')}`;

  function postgresError() {
    const packet = Buffer.from(`E....SFATAL\0C28P01\0M${said}\0\0`);
    packet.writeInt32BE(packet.length - 1, 1);
    return packet;
  }

  function mysqlError() {
    const packet = Buffer.from(`...\0\xff\x15\x04#28000${said}`, 'latin1');
    packet.writeUIntLE(packet.length - 4, 0, 3);
    return packet;
  }

  test.each([
    [
      'postgres',
      postgresError,
      (url) => new pg.Pool({ connectionString: url }),
      postgresStore,
      postgresTable,
    ],
    ['mysql', mysqlError, (url) => mysql.createPool(url), mysqlStore, mysqlTable],
  ])('%s shows it nowhere, as a store or as a sink', async (kind, refusal, poolAt, storeOn, tableOn) => {
    const server = createServer((socket) =>
      socket
        .on('error', () => {})
        .resume()
        .end(refusal()),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const pool = poolAt(
      `${kind}://app:${encodeURIComponent(CANARY)}@127.0.0.1:${server.address().port}/shop`,
    );
    onTestFinished(() => pool.end().finally(() => server.close()));
    for (const use of [{ store: storeOn({ pool }) }, { sink: tableOn({ pool, table: 'items' }) }]) {
      const seen = await everythingSeen(use);
      expect(seen).toContain(`${ECHO} ***`);
      expect(leaksIn(seen, [CANARY])).toEqual([]);
    }
  });
});

const redis = useServer('redis');

test.runIf(redis.available)('a password that Redis refuses shows nowhere', async () => {
  const login = { username: 'app', password: encodeURIComponent(CANARY) };
  const connection = Object.assign(new URL(await redis.url()), login).href;
  const lines = [];
  const logger = { info() {}, warn() {}, error: (line) => lines.push(line) };
  const worker = createWorker({ connection, logger, namespaces: () => ['north'], createSync() {} });
  onTestFinished(() => worker.close());
  const source = createKingdeeYxc({
    ...fakeYxc().options,
    ...worker.shared,
    retry: { attempts: 1 },
  }).currencies();
  const seen = (await everythingSeen({ source })) + shown([worker, lines]);
  expect(seen).toContain('WRONGPASS');
  expect(leaksIn(seen, [CANARY])).toEqual([]);
});
