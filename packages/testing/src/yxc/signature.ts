import { mac } from '../fake/mac.ts';
import type { FakeRequest } from '../fake/server.ts';
import type { YxcQuirks } from './quirks.ts';

const escaped = (text: string): string =>
  text.replace(/[^\w.~-]+/gu, (run) => Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&'));

/** The signature that the gateway works out for a request. */
export function expectedSignature(
  { method, url, headers }: FakeRequest,
  clientSecret: string,
  signing: YxcQuirks['querySigning'],
): string {
  const pairs =
    signing === 'decoded'
      ? [...url.searchParams].map(([name, value]) => [name, escaped(value)])
      : (url.search.match(/[^?&]+/g) ?? []).map((pair) => pair.split(/=(.*)/));
  const query = pairs
    .sort(([a = ''], [b = '']) => (a < b ? -1 : 1))
    .map(([name, value = '']) => `${name}=${escaped(value)}`);
  const signedHeaders = ['x-api-nonce', 'x-api-timestamp'].map((name) => `${name}:${headers.get(name)}`);
  return mac(clientSecret, [method, escaped(url.pathname), query.join('&'), ...signedHeaders, ''].join('\n'));
}
