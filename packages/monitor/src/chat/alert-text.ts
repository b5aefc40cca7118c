import type { Alert, AlertKind } from '@sync/core';

interface Words {
  firing: string;
  resolved: string;
  kinds: Record<AlertKind, string>;
  /** Introduces what was wrong, in the notice that it is over. */
  lasted(minutes: number): string;
}

const WORDS: Record<'en' | 'zh', Words> = {
  en: {
    firing: '[Alert] ',
    resolved: '[Resolved] ',
    kinds: {
      failures: 'runs keep failing',
      'slow-response': 'the source is slow',
      'count-mismatch': "our count differs from the source's",
      'mass-delete': 'a mass delete was refused',
      'empty-first-run': 'the first run found no records',
      'set-aside': 'records were set aside',
      stale: 'the data is stale',
      'schema-drift': 'fields have changed',
      'destination-drift': 'the destination differed from the dataset',
      'mass-write': 'many writes wait for consent',
      'left-alone': 'new code would change finished bills',
      'empty-runs': 'runs keep finding no records',
      'store-unreachable': 'the store cannot be reached',
    },
    lasted: (minutes) => `Over after ${minutes} min. It was: `,
  },
  zh: {
    firing: '【告警】',
    resolved: '【已恢复】',
    kinds: {
      failures: '同步连续失败',
      'slow-response': '数据源响应缓慢',
      'count-mismatch': '记录数与数据源不一致',
      'mass-delete': '已拦截大批量删除',
      'empty-first-run': '首次同步没有读到记录',
      'set-aside': '有记录被搁置',
      stale: '数据长时间未更新',
      'schema-drift': '字段发生变化',
      'destination-drift': '目标数据与数据集不一致',
      'mass-write': '大批量写入等待确认',
      'left-alone': '新代码与已完成的单据不一致',
      'empty-runs': '连续多次没有读到记录',
      'store-unreachable': '无法连接存储',
    },
    lasted: (minutes) => `持续 ${minutes} 分钟。此前的问题：`,
  },
};

/** A headline and a line of detail. The detail is kept to one line, so that a record's text cannot pass for an alert. */
export function alertText(alert: Alert, language: keyof typeof WORDS): string {
  const { namespace, strategy, kind, status, message, since, at } = alert;
  const words = WORDS[language];
  const subject = [namespace === 'default' ? '' : namespace, strategy].filter(Boolean).join('/');
  const lasted =
    status === 'resolved' ? words.lasted(Math.ceil((at.getTime() - since.getTime()) / 60_000)) : '';
  return `${words[status]}${subject && `${subject}: `}${words.kinds[kind]}\n${lasted}${message.replace(/\s+/g, ' ')}`;
}
