import type { Need } from '@sync/core';
import type { Language } from './index.ts';

/** Why a document needs a person, and what that person can do. */
export const NEEDS: Record<Need, Record<Language, string>> = {
  removed: {
    en: 'Someone deleted or voided it in the ERP. Retry to make it again, or dismiss it.',
    zh: '单据已在对方系统中被删除或作废。重试可重新生成，也可以忽略。',
  },
  disabled: {
    en: 'Someone disabled it in the ERP. Enable it there, or dismiss it.',
    zh: '已在对方系统中被禁用。请在那里启用，或忽略。',
  },
  edited: {
    en: 'It was edited in the ERP, or was not stored as sent. Correct it there.',
    zh: '单据被人修改过，或保存结果与发送的内容不符。请在对方系统中更正。',
  },
  reopened: {
    en: 'It was un-audited or sent back. Finish it in the ERP, or dismiss it.',
    zh: '单据被反审核或退回。请在对方系统中处理完，或忽略。',
  },
  unfinished: {
    en: 'It is right again, but not finished. Finish it in the ERP, or retry.',
    zh: '单据内容已恢复正确，但流程未走完。请在对方系统中处理完，或重试。',
  },
  'record-changed': {
    en: 'Its record has changed, and the document can no longer be. Correct it in the ERP, or dismiss it.',
    zh: '来源记录已变更，但单据已不能修改。请在对方系统中更正，或忽略。',
  },
  'record-left': {
    en: 'Its record is gone, and the document still stands. Remove it in the ERP, or dismiss it.',
    zh: '来源记录已不存在，但单据仍在。请在对方系统中删除，或忽略。',
  },
  'changed-since-dismissed': {
    en: 'It was dismissed, and has changed since. Dismiss it again, or retry to make its document.',
    zh: '忽略之后记录又有变更。请再次忽略，或重试以生成单据。',
  },
  'has-another': {
    en: 'Its record has a document under another number. To replace that, remove it in the ERP and retry.',
    zh: '来源记录已有一张其他编号的单据。如要替换，请先在对方系统中删除那一张，再重试。',
  },
  twins: {
    en: 'Several documents have this number. Remove all but one.',
    zh: '有多张单据使用这个编号，请只保留一张。',
  },
  'number-taken': {
    en: 'A document with other content has this number. Correct or remove it in the ERP, or dismiss this one.',
    zh: '这个编号已被一张内容不同的单据占用。请在对方系统中更正或删除它，或忽略本条。',
  },
  'made-for-another': {
    en: 'The document under this number was made for another source record.',
    zh: '这个编号的单据是为另一条来源记录生成的。',
  },
  renumbered: {
    en: 'The ERP holds it under another number. Have the ERP keep the numbers that it is sent.',
    zh: '对方系统改用了别的编号。请设置为保留传入的单据编号。',
  },
  unreadable: {
    en: 'It was saved, but cannot be found. Check that the account may read what it writes.',
    zh: '单据已保存但查询不到，请确认该账号有查看权限。',
  },
  unanswered: {
    en: 'Saving it got no answer, and it cannot be found. If it is not in the ERP, retry.',
    zh: '保存时没有得到响应，也查询不到。确认对方系统中没有这张单据后，请重试。',
  },
};
