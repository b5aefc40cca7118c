import type { Source } from '@sync/core';
import { byField, constantOf, dropPaging, located, splitWindow, take } from '../document/parameters.ts';
import { untranslatable } from '../document/refuse.ts';
import type { Api } from './api.ts';

interface Options {
  path: string;
  method: 'GET' | 'POST';
  key: string | string[];
  filter: Record<string, string | number | boolean | (string | number)[]>;
  filterIn: 'data' | 'params';
  changedAt: string | false;
  bounds: { since?: string; until: string | false };
  lookbackMs?: number;
}

/** The part of `createKingdeeKapi`'s client that imports use. */
export interface KapiClient {
  query(options: Options): Source<unknown>;
  receiptNotices(options: Options): Source<unknown>;
}

export const kapi: Api<KapiClient> = {
  pattern: /^(\/\w+)?\/kapi\/[\w./-]+$/,
  factory: 'createKingdeeKapi',
  method: 'query',
  translate({ metadata: { api: path, method }, parameters: given, key }) {
    const parameters = byField(given);
    dropPaging(parameters, 'pageNo', 'pageSize', 1);
    const filterIn = parameters.has('params') ? 'params' : 'data';
    const body = take(parameters, filterIn);
    if (body && !body.children?.length)
      throw untranslatable(`${body.path}.value`, 'list its parameters as children');
    const children = body ? located(body.children ?? [], `${body.path}.children`) : [];
    const { since, until, fixed } = splitWindow(byField([...parameters.values(), ...children]).values());
    const unformatted = [since, until].find((bound) => bound && !String(bound.value).includes('|'));
    if (unformatted)
      throw untranslatable(`${unformatted.path}.value`, 'times are sent as text, so add "|datetime"');
    const filter = Object.fromEntries(fixed.map((parameter) => [parameter.field, constantOf(parameter)]));

    const options: Options = {
      path,
      method: method ?? 'POST',
      key: key.length === 1 ? String(key) : key,
      filter: filter as Options['filter'],
      filterIn,
      changedAt: since ? since.field.replace(/^start_/, '') : false,
      bounds: { since: since?.field, until: until?.field ?? false },
      lookbackMs: since?.lookbackMs,
    };
    return {
      selection: filter,
      window: since,
      // The catalogue knows which fields of this form are ids and decimals.
      open: (client) => client[path.includes('/im_purreceivebill/') ? 'receiptNotices' : 'query'](options),
    };
  },
};
