import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { mac, signature } from '../src/gateway/signature.ts';
import { connect } from './support.ts';
import published from './vectors.json' with { type: 'json' };

const { appSignature, vectors } = published;

test.each(appSignature)('signs the app key $appKey', ({ appKey, appSecret, signature }) => {
  expect(mac(appSecret, appKey)).toBe(signature);
});

test.each(vectors)('signs $name', (vector) => {
  expect(signature(vector.clientSecret, { ...vector, params: vector.query })).toBe(vector.signature);
});

test.each(vectors.filter(({ path }) => path.startsWith('/jdy/')))(
  'sends $name as it is signed',
  async (vector) => {
    const { yxc, fake } = connect();
    await yxc.request({ path: vector.path, params: vector.query });
    expect(fake.requests.at(-1).url.search.slice(1).split('&').sort().join('&')).toBe(vector.wireQuery);
  },
);

test.each(vectors)('the fake takes $name with its own signature only', async (vector) => {
  const fake = fakeYxc({ clientSecret: vector.clientSecret, clock: virtualClock(Number(vector.timestamp)) });
  const send = async (query, signature) => {
    const reply = await fake.fetch(`${fake.options.baseUrl}${vector.path}?${query}`, {
      method: vector.method,
      headers: {
        'X-Api-ClientID': fake.credentials.clientId,
        'X-Api-Auth-Version': '2.0',
        'X-Api-TimeStamp': vector.timestamp,
        'X-Api-Nonce': vector.nonce,
        'X-Api-SignHeaders': 'X-Api-Nonce,X-Api-TimeStamp',
        'X-Api-Signature': signature,
      },
    });
    return reply.status;
  };
  const other = vector.vendorJavaSdk ?? vector;
  expect(await send(vector.wireQuery, vector.signature)).not.toBe(519);
  expect(await send(other.wireQuery, other.signature)).not.toBe(519);
  expect(await send(`${vector.wireQuery}&x=1`, vector.signature)).toBe(519);
});

test.each(['as-sent', 'decoded'])(
  'a search stays text at a gateway that signs it %s',
  async (querySigning) => {
    const { yxc, fake, read } = connect({ quirks: { querySigning } });
    const search = "M6 8*20~A!'()&enable=0#%😀";
    const id = fake.materials.add({ name: `螺丝${search}` });
    expect(await read(yxc.materials({ search }))).toMatchObject([{ id }]);
  },
);

test("decrypts the example in the vendor's documentation", () => {
  const yxc = createKingdeeYxc({ ...fakeYxc().options, clientSecret: '75eb3c7cd5974c3018d6934e142b5f81' });
  expect(yxc.decrypt('bsiV0ZrykeIH/5ZZ65lX5A==')).toBe('18599999999');
  expect(yxc.decrypt('18599999999')).toBe('18599999999');
});
