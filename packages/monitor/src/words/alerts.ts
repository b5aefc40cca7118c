import type { AlertData, AlertKind } from '@sync/core';
import { ERRORS } from './errors.ts';
import type { Formats } from './formats.ts';
import type { Language } from './index.ts';

type Data<Kind> = Extract<AlertData, { kind: Kind }>;

/** For each kind: a headline that needs no facts, and the facts in a sentence or two. */
type AlertWords = {
  [Kind in AlertKind]: [headline: string, detail: (data: Data<Kind>, format: Formats) => string];
};

type Part<T> = [value: T | undefined, say: (value: T) => string];

/** A sentence for each list that is not empty. */
const lists = (between: string, ...parts: Part<string[]>[]) =>
  parts.flatMap(([names, say]) => (names?.length ? say(names) : [])).join(between);

/** A sentence for each sample that there is. */
const samples = (between: string, ...parts: Part<{ count: number; keys: string[] }>[]) =>
  parts.flatMap(([sample, say]) => (sample ? say(sample) : [])).join(between);

const en: AlertWords = {
  failures: [
    'runs keep failing',
    ({ count, code }) => `${count} runs in a row have failed. ${ERRORS[code]?.en ?? ''}`,
  ],
  'slow-response': [
    'the source is slow',
    ({ durationMs }, { duration }) =>
      `A response took ${duration(durationMs)}. Check the server’s load and the network.`,
  ],
  'count-mismatch': [
    "our count differs from the source's",
    ({ fetched, sourceTotal }, { number }) =>
      `The source says it has ${number(sourceTotal)} records, but gave ${number(fetched)}.`,
  ],
  'mass-delete': [
    'a mass delete was refused',
    ({ count, of }, { number }) =>
      `${number(count)} of ${number(of)} will be deleted, but only if a person agrees.`,
  ],
  'mass-write': [
    'many writes wait for consent',
    ({ count }, { number }) =>
      `Up to ${number(count)} records will be written at once, but only if a person agrees.`,
  ],
  'left-alone': [
    'new code would change finished bills',
    ({ count }, { number }) =>
      `New code would change finished bills, which were left as they are: ${number(count)}.`,
  ],
  'empty-first-run': [
    'the first run found no records',
    () => 'The source has no records. Check the tenant, the permissions and the filter.',
  ],
  'set-aside': [
    'records were set aside',
    ({ added, count }, { number }) => `Newly set aside: ${number(added)}, of ${number(count)} in all.`,
  ],
  stale: [
    'the data is stale',
    ({ sinceMs }, { fromNow }) => `No run has succeeded since ${fromNow(new Date(sinceMs))}.`,
  ],
  'schema-drift': [
    'fields have changed',
    ({ added, retyped, absent }) =>
      lists(
        ' ',
        [added, (names) => `New fields: ${names.join(', ')}.`],
        [retyped, (names) => `Fields of a new type: ${names.join(', ')}.`],
        [absent, (names) => `Declared fields that no record has: ${names.join(', ')}.`],
      ),
  ],
  'destination-drift': [
    'the destination differed from the dataset',
    ({ resent, removed, foreign, baselined }) =>
      samples(
        ' ',
        [
          resent,
          ({ count, keys }) =>
            `Missing or altered in the destination, and sent again: ${count}, such as ${keys[0]}.`,
        ],
        [
          removed,
          ({ count, keys }) => `Left over in the destination, and deleted: ${count}, such as ${keys[0]}.`,
        ],
        [
          foreign,
          ({ count, keys }) =>
            `Rows of unknown origin in the destination, left alone: ${count}, such as ${keys[0]}.`,
        ],
        [
          baselined,
          ({ count, keys }) =>
            `From before going live, different and not sent: ${count}, such as ${keys[0]}.`,
        ],
      ) || 'The destination had been changed, and was written again.',
  ],
  'empty-runs': [
    'runs keep finding no records',
    ({ count }) =>
      `${count} runs in a row have read no record. Check the permissions, the filter and the time zone.`,
  ],
  'store-unreachable': ['the store cannot be reached', () => ERRORS.STORE_FAILED.en],
};

const zh: AlertWords = {
  failures: ['同步连续失败', ({ count, code }) => `已连续失败 ${count} 次。${ERRORS[code]?.zh ?? ''}`],
  'slow-response': [
    '数据源响应缓慢',
    ({ durationMs }, { duration }) => `一次响应耗时 ${duration(durationMs)}，请检查服务器负载和网络。`,
  ],
  'count-mismatch': [
    '记录数与数据源不一致',
    ({ fetched, sourceTotal }, { number }) =>
      `数据源报告共 ${number(sourceTotal)} 条，实际读到 ${number(fetched)} 条。`,
  ],
  'mass-delete': [
    '已拦截大批量删除',
    ({ count, of }, { number }) => `将删除 ${number(of)} 条中的 ${number(count)} 条，须经人工确认。`,
  ],
  'mass-write': [
    '大批量写入等待确认',
    ({ count }, { number }) => `将一次写入最多 ${number(count)} 条，须经人工确认。`,
  ],
  'left-alone': [
    '新代码与已完成的单据不一致',
    ({ count }, { number }) => `新代码会改动 ${number(count)} 张已完成的单据，这些单据保持原样。`,
  ],
  'empty-first-run': ['首次同步没有读到记录', () => '数据源没有返回记录，请检查账套、权限和过滤条件。'],
  'set-aside': [
    '有记录被搁置',
    ({ added, count }, { number }) => `新搁置 ${number(added)} 条，共 ${number(count)} 条。`,
  ],
  stale: [
    '数据长时间未更新',
    ({ sinceMs }, { fromNow }) => `自${fromNow(new Date(sinceMs))}起没有成功同步过。`,
  ],
  'schema-drift': [
    '字段发生变化',
    ({ added, retyped, absent }) =>
      lists(
        '',
        [added, (names) => `新增字段：${names.join('、')}。`],
        [retyped, (names) => `类型改变的字段：${names.join('、')}。`],
        [absent, (names) => `已声明但没有任何记录包含的字段：${names.join('、')}。`],
      ),
  ],
  'destination-drift': [
    '目标数据与数据集不一致',
    ({ resent, removed, foreign, baselined }) =>
      samples(
        '',
        [resent, ({ count, keys }) => `目标中有 ${count} 条缺失或被改动，已重新写入，如 ${keys[0]}。`],
        [removed, ({ count, keys }) => `目标中有 ${count} 条残留，已删除，如 ${keys[0]}。`],
        [foreign, ({ count, keys }) => `目标中有 ${count} 条来历不明，未作处理，如 ${keys[0]}。`],
        [baselined, ({ count, keys }) => `上线前的记录有 ${count} 条与目标不一致，未写入，如 ${keys[0]}。`],
      ) || '目标被改动过，已重新写入。',
  ],
  'empty-runs': [
    '连续多次没有读到记录',
    ({ count }) => `已连续 ${count} 次没有读到记录，请检查权限、过滤条件和时区。`,
  ],
  'store-unreachable': ['无法连接存储', () => ERRORS.STORE_FAILED.zh],
};

const ALERTS: Record<Language, AlertWords> = { en, zh };

// A newer process on the same store may raise a kind that this one does not know.
export const alertHeadline = (kind: AlertKind, language: Language): string =>
  ALERTS[language][kind]?.[0] ?? kind;

/** An alert's facts in words. None if it was stored without facts. */
export const alertDetail = (
  data: AlertData | undefined,
  language: Language,
  format: Formats,
): string | undefined => data && ALERTS[language][data.kind]?.[1](data as never, format);
