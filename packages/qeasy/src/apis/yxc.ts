import type { Source } from '@sync/core';
import { byField, dropPaging, splitWindow, take, textOf } from '../document/parameters.ts';
import { untranslatable } from '../document/refuse.ts';
import type { Api } from './api.ts';

interface Options {
  params?: Record<string, string>;
  lookbackMs?: number;
}

/** The part of `createKingdeeYxc`'s client that imports use. */
export interface YxcClient {
  list(
    options: Options & { path: string; key: string[]; incremental: boolean; detailPath?: string },
  ): Source<unknown>;
  currencies(options: Options): Source<unknown>;
  materials(options: Options): Source<unknown>;
}

/** The lists whose own sources add `is_active` and `unit_name`. */
const CATALOGUE = new Map<string, 'currencies' | 'materials'>([
  ['/jdy/v2/bd/currency', 'currencies'],
  ['/jdy/v2/bd/material', 'materials'],
]);

export const yxc: Api<YxcClient> = {
  pattern: /^\/jdy\/v2\/[\w/]+$/,
  factory: 'createKingdeeYxc',
  method: 'list',
  translate({ metadata: { api: path, method }, parameters: given, key }) {
    if (method === 'POST') throw untranslatable('source.method', 'lists of this API are read with GET');
    const parameters = byField(given);
    dropPaging(parameters, 'page', 'page_size', 1);
    // A common misspelling, which the API ignores.
    take(parameters, 'pagesize');
    const detail = take(parameters, 'detailAPI');
    const detailPath = detail && textOf(detail);
    if (detail && !yxc.pattern.test(textOf(detail))) {
      throw untranslatable(`${detail.path}.value`, 'expected a path under /jdy/v2/');
    }

    const { since, until, fixed } = splitWindow(parameters.values());
    const misplaced = [
      since?.field !== 'modify_start_time' && since,
      until?.field !== 'modify_end_time' && until,
      fixed.find(({ field }) => /^modify_(start|end)_time$/.test(field)),
    ].find(Boolean);
    if (misplaced) {
      const reason =
        'the only time window is modify_start_time to modify_end_time, and it follows the last run';
      throw untranslatable(`${misplaced.path}.value`, reason);
    }
    const params = Object.fromEntries(fixed.map((parameter) => [parameter.field, textOf(parameter)]));
    const lookbackMs = since?.lookbackMs;

    return {
      selection: [params, detailPath],
      window: since,
      notes: params.enable ? [] : ['Disabled records are staged too. To leave them out, set "enable" to 1.'],
      open(client) {
        const { enable = '-1', ...rest } = params;
        const entity =
          enable === '-1' && (detailPath ?? `${path}_detail`) === `${path}_detail` && CATALOGUE.get(path);
        if (entity) return client[entity]({ params: rest, lookbackMs, ...(detailPath && { detail: true }) });
        return client.list({ path, key, params, detailPath, lookbackMs, incremental: since !== undefined });
      },
    };
  },
};
