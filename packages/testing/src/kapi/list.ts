import { formatWallTime, parseWallTime } from '@sync/core';
import { rawNumber } from '../fake/json.ts';
import type { Random } from '../fake/random.ts';
import { Refusal } from '../fake/refusal.ts';
import type { FakeRequest } from '../fake/server.ts';
import { DECIMAL_FIELD, type FakeKapiRecord } from './forms.ts';
import type { KapiQuirks } from './quirks.ts';
import type { FakeKapiTable } from './table.ts';

/** What one call to a list asked for. */
export interface FakeKapiQuery {
  filter: Record<string, unknown>;
  pageNo: number;
  pageSize: number;
}

const ISO_PATTERN = "yyyy-MM-dd'T'HH:mm:ss.SSSxxx";
const BOUND = /^(start|end)_(.+)/;

export function queryIn({ method, url, body }: FakeRequest, { form }: FakeKapiTable): FakeKapiQuery {
  const sent = method === 'GET' ? Object.fromEntries(url.searchParams) : JSON.parse(body || '{}');
  const { pageNo = 1, pageSize, ...rest } = sent;
  const filter = method === 'GET' ? rest : rest[form.filterIn ?? 'data'];
  if (!filter || !(pageSize > 0 && pageNo > 0)) throw new Refusal(400, '请求参数 data 或 pageSize 不能为空');
  if (form.required && !filter[form.required]) throw new Refusal(603, `必填参数 ${form.required} 不能为空`);
  return { filter, pageNo: Number(pageNo), pageSize: Number(pageSize) };
}

function conditionOf(name: string, value: unknown, { bounds, timeZone }: KapiQuirks) {
  const [, side, field = name] = BOUND.exec(name) ?? [];
  if (!side) {
    const wanted = [value].flat().map(String);
    const echo = Array.isArray(value) ? `${name} in ('${wanted.join("','")}')` : `${name} = '${value}'`;
    return { echo, admits: (record: FakeKapiRecord) => wanted.includes(String(record[name])) };
  }
  const bound = /^\d.*T/.test(String(value))
    ? formatWallTime(Date.parse(String(value)), timeZone)
    : String(value);
  if (field.endsWith('time') && !parseWallTime(bound, timeZone)) throw new Refusal(603, `${name} 不是日期`);
  const inclusive = bounds === 'inclusive';
  return {
    echo: `${field} ${side === 'start' ? '>' : '<'}${inclusive ? '=' : ''} '${bound}'`,
    admits({ [field]: text }: FakeKapiRecord) {
      if (typeof text !== 'string') return false;
      return text === bound ? inclusive : text > bound === (side === 'start');
    },
  };
}

function sorted(records: FakeKapiRecord[], { order, ties }: KapiQuirks, random: Random): FakeKapiRecord[] {
  if (order === 'id') return records;
  if (order === 'newest') return records.reverse();
  if (order === 'none') return random.shuffle(records);
  const direction = order === 'modifytime' ? 1 : -1;
  return (ties === 'stable' ? records : random.shuffle(records)).sort((a, b) => {
    const [first, second] = [a.modifytime ?? '', b.modifytime ?? ''];
    return first === second ? 0 : first < second ? -direction : direction;
  });
}

function decimal(text: string, { bareNumbers }: KapiQuirks) {
  const [whole, fraction = ''] = text.split('.');
  return rawNumber(bareNumbers && Number(text) === 0 ? '0E-10' : `${whole}.${fraction.padEnd(10, '0')}`);
}

function onTheWire(record: FakeKapiRecord, quirks: KapiQuirks, random: Random): object {
  const sent = Object.entries(record).map(([field, value]) => {
    if (Array.isArray(value)) {
      const entries = quirks.entries === 'shuffled' ? random.shuffle(value) : value;
      return [field, entries.length ? entries.map((entry) => onTheWire(entry, quirks, random)) : null];
    }
    if (value === null) return [field, null];
    if (DECIMAL_FIELD.test(field)) return [field, decimal(String(value), quirks)];
    if (field === 'id' && quirks.bareNumbers) return [field, rawNumber(String(value))];
    const time = quirks.isoTimes && field.endsWith('time') && parseWallTime(String(value), quirks.timeZone);
    return [field, time ? formatWallTime(time, quirks.timeZone, ISO_PATTERN) : value];
  });
  return Object.fromEntries(sent);
}

/** The `data` of a list's reply. */
export function list(table: FakeKapiTable, query: FakeKapiQuery, quirks: KapiQuirks, random: Random) {
  const { filters, timed } = table.form;
  const declared = timed && quirks.timeFilter ? [...filters, 'start_modifytime', 'end_modifytime'] : filters;
  const conditions = Object.entries(query.filter).flatMap(([name, value]) => {
    if (declared.includes(name)) return value === '*' ? [] : conditionOf(name, value, quirks);
    if (quirks.undeclared === 'refused') throw new Refusal(400, `未定义的请求参数 ${name}`);
    return [];
  });
  for (const [name, value] of Object.entries(table.fixedFilter))
    conditions.push(conditionOf(name, value, quirks));
  if (query.pageSize > quirks.maxPageSize && quirks.largerPage === 'refused') {
    throw new Refusal(400, `每页数量不能超过 ${quirks.maxPageSize}`);
  }
  const { pageNo } = query;
  const pageSize = Math.min(query.pageSize, quirks.maxPageSize);
  const matching = table.all().filter((record) => conditions.every(({ admits }) => admits(record)));
  const page = sorted(matching, quirks, random).slice((pageNo - 1) * pageSize, pageNo * pageSize);
  return {
    filter: quirks.echo ? `[${conditions.map(({ echo }) => echo).join(' AND ') || '1 = 1'}]` : undefined,
    lastPage: pageNo * pageSize >= matching.length,
    pageNo,
    pageSize,
    rows: page.map((record) => onTheWire(record, quirks, random)),
    totalCount: { number: matching.length, text: String(matching.length), absent: undefined }[
      quirks.totalCount
    ],
  };
}
