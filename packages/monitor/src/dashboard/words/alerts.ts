import type { AlertKind } from '@sync/core';
import { ERRORS } from './errors.ts';
import type { Language } from './index.ts';

/** What each open alert means. */
export const ALERTS: Record<AlertKind, Record<Language, string>> = {
  failures: { en: 'Runs keep failing.', zh: '同步连续失败。' },
  'slow-response': {
    en: 'The source is answering slowly. Check its load and the network.',
    zh: '数据源响应缓慢，请检查其负载和网络。',
  },
  'count-mismatch': {
    en: 'The source gave a different number of records than it says it has.',
    zh: '实际读到的记录数与数据源报告的总数不一致。',
  },
  'mass-delete': ERRORS.MASS_DELETE,
  'empty-first-run': {
    en: 'The source has no records. Check the tenant, the permissions and the filter.',
    zh: '数据源没有返回记录，请检查账套、权限和过滤条件。',
  },
  'set-aside': {
    en: 'Some records are set aside, so their latest values are missing.',
    zh: '有记录被搁置，其最新内容尚未同步。',
  },
  stale: { en: 'No run has succeeded for too long.', zh: '已有较长时间没有成功同步。' },
  'schema-drift': {
    en: 'The records’ fields have changed. Check that their readers still fit.',
    zh: '记录的字段发生变化，请确认下游仍能正常使用。',
  },
  'destination-drift': {
    en: 'The destination differed from the dataset. What could safely be mended has been.',
    zh: '目标中的数据与数据集不一致，能安全修复的部分已修复。',
  },
  'mass-write': {
    en: 'Many records would be written at once. Nothing is sent until a person agrees.',
    zh: '将一次写入大量记录。经人工确认之前不会发送任何数据。',
  },
  'left-alone': {
    en: 'New code would change bills that are finished. They were left as they are.',
    zh: '新代码会改动已完成的单据，这些单据保持原样。',
  },
  'empty-runs': {
    en: 'Runs keep finding no records. Check the permissions, the filter and the time zone.',
    zh: '连续多次没有读到记录，请检查权限、过滤条件和时区。',
  },
  'store-unreachable': ERRORS.STORE_FAILED,
};
