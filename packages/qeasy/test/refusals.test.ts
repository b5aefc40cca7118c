import { SyncError } from '@sync/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  auditedLines,
  billQuery,
  entries,
  materials,
  noticeRequest,
  notices,
  receiptLines,
} from './documents.ts';
import { erp } from './erp.ts';

const { define } = erp();
const yxcWith = (entry) => ['yxc', { ...materials, otherRequest: [{ field: 'search', ...entry }] }];
const k3With = (filter, more) => [
  'k3',
  { ...receiptLines, otherRequest: billQuery(filter, more), omissionRemedy: null },
];
const since = "FModifyDate>='{{LAST_SYNC_TIME|datetime}}'";

test.each([
  ['source', 'yxc', '{"api":"/jdy/v2/bd/material"}'],
  ['source.api', 'yxc', { ...materials, api: 'jushuitan.sku.query' }],
  ['source.api', 'k3', materials],
  ['source.effect', 'yxc', { ...materials, effect: 'EXECUTE' }],
  ['source.requestParams', 'yxc', { ...materials, requestParams: {} }],
  ['source.formatResponse', 'yxc', { ...materials, formatResponse: [{ old: 'a', new: 'b' }] }],
  ['source.id', 'yxc', { ...materials, id: '{{id|intval}}' }],
  ['source.crontab', 'yxc', { ...materials, crontab: '@daily' }],
  ['target.api', 'yxc', materials, { target: { api: 'batchSave' } }],
  ['source.otherRequest[0].value', ...yxcWith({ value: '_function 1+1' })],
  ['source.otherRequest[0].value', ...yxcWith({ value: '_findCollection find a from b where c=1' })],
  ['source.otherRequest[0].value', ...yxcWith({ value: '{{$now}}' })],
  ['source.otherRequest[0].value', ...yxcWith({ value: ['a', 'MAX_DATA_ID'] })],
  ['source.otherRequest[0].value', ...yxcWith({ field: 'page', value: '3' })],
  ['source.otherRequest[0].value', ...yxcWith({ field: 'create_start_time', value: '{{DAYS_AGO_1}}000' })],
  ['source.otherRequest[0].value', ...yxcWith({ field: 'detailAPI', value: 'http://127.0.0.1/x' })],
  ['source.otherRequest[0].mapping', ...yxcWith({ value: 'a', mapping: { target: '1' } })],
  ['source.otherRequest[0].type', ...yxcWith({ value: 'a', type: 'int' })],
  ['source.otherRequest', ...k3With('', { FormId: '' })],
  ['source.otherRequest[3].value', ...k3With(`${since} or FBillNo='A'`)],
  ['source.otherRequest[3].value', ...k3With(`${since} and FBillNo='A' or FBillNo='B'`)],
  ['source.otherRequest[3].value', ...k3With(`${since} and ${since}`)],
  ['source.otherRequest[3].value', ...k3With(`not ${since}`)],
  ['source.otherRequest[3].value', ...k3With("FDate<='{{CURRENT_TIME|datetime}}'")],
  ['source.otherRequest[3].value', ...k3With("FBillNo='{{billno}}'")],
  ['source.otherRequest[3].value', ...k3With("FBillNo='A') or (1=1")],
  ['source.otherRequest[3].value', ...k3With("FBillNo='A' -- note")],
  ['source.otherRequest[4].value', ...k3With('', { TopRowCount: '10' })],
  ['source.otherRequest[4]', ...k3With('', { SubSystemId: '21' })],
  ['source.id', 'k3', { ...receiptLines, id: 'FID' }],
  ['source.request[1]', 'k3', { ...receiptLines, request: entries({ FID: 'FID', n: 'count(*)' }) }],
  [
    'source.omissionRemedy.takeOverRequest',
    'k3',
    { ...receiptLines, otherRequest: billQuery("FBillNo='A'") },
  ],
  [
    'source.request[0].children[1].value',
    'kapi',
    { ...notices, request: noticeRequest({ field: 'a', value: '{{b}}' }) },
  ],
  ['source.request[0].value', 'kapi', { ...notices, request: entries({ from: '{{LAST_SYNC_TIME}}000' }) }],
  ['source.condition[0][0].logic', 'kapi', { ...notices, condition: [[{ field: 'a', logic: 'in' }]] }],
  [
    'source.condition[0][0].value',
    'kapi',
    { ...notices, condition: [[{ field: 'a', logic: 'between', value: '1' }]] },
  ],
])('refuses %s (%#)', (path, api, source, options = {}) => {
  expect(() => define(api, source, options)).toThrow(`Cannot import ${path}: `);
});

test('refuses endless nesting and oversized text', () => {
  const entry = { field: 'data', children: [] };
  entry.children.push(entry);
  expect(() => define('kapi', { ...notices, request: [entry] })).toThrow(
    'source.request[0].children[0].children',
  );
  expect(() => define(...k3With('('.repeat(1e6)))).toThrow('source.otherRequest[3].value');
});

/** Every place in a document, as its parent and its name there. */
const placesIn = (node) =>
  Object.entries(node).flatMap(([name, child]) => [
    [node, name],
    ...(Object(child) === child ? placesIn(child) : []),
  ]);

test('any mutated document gives a strategy or an error with a path, and no expression is passed on', () => {
  const documents = [
    ['yxc', materials],
    ['k3', receiptLines],
    ['kapi', auditedLines],
  ];
  const pieces = [
    '{{',
    '}}',
    "'",
    '(',
    ')',
    ' or ',
    ' and ',
    '.',
    '|',
    '--',
    ';',
    '__proto__',
    'LAST_SYNC_TIME',
    '\0',
    ' '.repeat(3000),
  ];
  const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 3 })), { maxLength: 4 });
  const mutation = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }).map((value) => () => value),
    text.map((parts) => () => parts.join('')),
    fc.tuple(text, fc.nat(40)).map(
      ([parts, at]) =>
        (old) =>
          `${old}`.slice(0, at) + parts.join('') + `${old}`.slice(at),
    ),
    fc.constant(() => undefined),
  );
  const outcomes = { imported: 0, refused: 0 };
  const mutations = fc.array(fc.tuple(fc.nat(), mutation), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...documents), mutations, ([api, original], changes) => {
      const source = structuredClone(original);
      for (const [dice, change] of changes) {
        const places = placesIn(source);
        const [parent, name] = places[dice % places.length];
        parent[name] = structuredClone(change(typeof parent[name] === 'string' ? parent[name] : ''));
      }
      let scope;
      try {
        scope = JSON.stringify(define(api, source).source.scope);
      } catch (error) {
        expect(error).toBeInstanceOf(SyncError);
        expect(error.message).toMatch(/^Cannot import source[.[]/);
        outcomes.refused++;
        return;
      }
      expect(scope).not.toMatch(/\{\{|LAST_SYNC_TIME/);
      outcomes.imported++;
    }),
    { seed: 6, numRuns: 3000 },
  );
  expect(Math.min(outcomes.imported, outcomes.refused)).toBeGreaterThan(200);
});
