import type { ErrorCode } from '@sync/core';
import type { Language } from './index.ts';

/** What each error means, for a person who has not read the code. */
export const ERRORS: Record<ErrorCode, Record<Language, string>> = {
  INVALID_OPTION: {
    en: 'A setting in the host program is wrong. Its developer needs to correct it.',
    zh: '宿主程序的配置有误，需要开发人员修正。',
  },
  DUPLICATE_STRATEGY: {
    en: 'Two strategies have the same name. Rename one.',
    zh: '有两个策略同名，请修改其中一个。',
  },
  UNKNOWN_STRATEGY: {
    en: 'The host program names a strategy that it has not defined.',
    zh: '宿主程序引用了未定义的策略。',
  },
  DEPENDENCY_CYCLE: {
    en: 'Strategies depend on each other in a circle. Remove one dependency.',
    zh: '策略之间存在循环依赖，请去掉其中一项。',
  },
  AUTH_FAILED: {
    en: 'Signing in was refused. Check the credentials, and that the app is still authorised.',
    zh: '登录被拒绝。请检查凭据，并确认应用授权仍然有效。',
  },
  PERMISSION_DENIED: {
    en: 'The account may not use this data. Ask its administrator for the permission.',
    zh: '该账号无权访问这些数据，请联系管理员授权。',
  },
  CLOCK_SKEW: {
    en: 'This server’s clock is too far from the vendor’s. Set it right.',
    zh: '本机时间与对方服务器相差过大，请校准时钟。',
  },
  RATE_LIMITED: {
    en: 'The vendor says there are too many calls. Check what else uses the same quota.',
    zh: '调用过于频繁，已被限流。请检查是否有其他程序共用配额。',
  },
  QUOTA_EXHAUSTED: {
    en: 'The allowance of calls is used up. Runs can go on once it is renewed.',
    zh: '调用配额已用完，配额恢复后可继续同步。',
  },
  TIMEOUT: {
    en: 'The server took too long to answer. Check its load and the network.',
    zh: '服务器响应超时，请检查其负载和网络。',
  },
  UNAVAILABLE: {
    en: 'The server cannot be reached, or is down. Check it and the network.',
    zh: '无法连接服务器，或服务不可用。请检查服务器和网络。',
  },
  REQUEST_REFUSED: {
    en: 'The server refused a request. Check the path, the fields and the filter.',
    zh: '服务器拒绝了请求，请检查接口路径、字段和过滤条件。',
  },
  BAD_RESPONSE: {
    en: 'The server’s answer made no sense. Check the address, and any proxy on the way.',
    zh: '无法解析服务器的响应，请检查地址及中间的代理。',
  },
  SOURCE_FAILED: { en: 'Reading the source failed.', zh: '读取数据源失败。' },
  PAGING_STUCK: {
    en: 'The source keeps giving the same page, so it cannot be read to the end.',
    zh: '数据源反复返回同一页，无法读完。',
  },
  INCOMPLETE_READ: {
    en: 'The source gave only part of its records, so nothing was published.',
    zh: '数据源只返回了部分记录，因此本次未发布任何数据。',
  },
  BAD_FILE: {
    en: 'The file cannot be read. Check its path and its format.',
    zh: '无法读取文件，请检查路径和格式。',
  },
  LIMIT_EXCEEDED: {
    en: 'A reply, a record or a key is larger than the limit.',
    zh: '响应、记录或主键的大小超出限制。',
  },
  INVALID_KEY: {
    en: 'The record has no usable key. Fill it in at the source.',
    zh: '记录缺少可用的主键，请在数据源中补全。',
  },
  DUPLICATE_KEY: {
    en: 'Another record has the same key. Correct one of them at the source.',
    zh: '与另一条记录主键重复，请在数据源中修正其中一条。',
  },
  INVALID_RECORD: {
    en: 'The record does not have the expected fields or values.',
    zh: '记录的字段或取值不符合要求。',
  },
  MAP_FAILED: { en: 'The strategy’s mapping failed on this record.', zh: '策略在转换这条记录时出错。' },
  LOOKUP_MISSED: {
    en: 'The record refers to another that cannot be found.',
    zh: '找不到这条记录所引用的数据。',
  },
  SINK_REJECTED: { en: 'The destination refused the record.', zh: '写入目标拒绝了这条记录。' },
  NEEDS_PERSON: { en: 'The document needs a person to look at it.', zh: '这张单据需要人工处理。' },
  ALL_REJECTED: {
    en: 'Every record of the first run was refused. Check the mapping and the schema.',
    zh: '首次同步的记录全部被拒绝，请检查转换规则和字段定义。',
  },
  MASS_DELETE: {
    en: 'Many records have vanished from the source. Nothing is deleted until a person agrees.',
    zh: '数据源中有大量记录消失。经人工确认之前不会删除任何数据。',
  },
  MASS_WRITE: {
    en: 'Many records would be written at once. Nothing is sent until a person agrees.',
    zh: '将一次写入大量记录。经人工确认之前不会发送任何数据。',
  },
  SINK_FAILED: {
    en: 'Writing to the destination failed. The changes are kept, and will be sent again.',
    zh: '写入目标失败。变更已保留，之后会重新发送。',
  },
  LEASE_LOST: { en: 'Another process took the run over.', zh: '本次同步已由其他进程接手。' },
  ABORTED: {
    en: 'The run was stopped. The next one goes on from its checkpoint.',
    zh: '同步被中止，下次将从断点继续。',
  },
  BLACKOUT: {
    en: 'A blackout began. The run goes on afterwards.',
    zh: '已进入停止同步的时段，结束后将继续。',
  },
  PAUSED: { en: 'It is paused. Resume it to let it run.', zh: '已暂停，恢复后才会同步。' },
  SUPERSEDED: {
    en: 'A process that was started later runs another version of it.',
    zh: '另一个较晚启动的进程正在运行它的其他版本。',
  },
  STUCK: {
    en: 'The run got no answer for too long, and was given up. Check the source, the database and the destination.',
    zh: '同步长时间没有得到响应，已放弃。请检查数据源、数据库和写入目标。',
  },
  CLOSED: {
    en: 'The host shut down. The next run goes on from its checkpoint.',
    zh: '宿主程序已关闭，下次同步将从断点继续。',
  },
  STORE_FAILED: {
    en: 'The database that holds the data failed. Check that it is up and has room.',
    zh: '存放数据的数据库出错，请确认它在运行且空间充足。',
  },
  STORE_TOO_NEW: {
    en: 'A newer release wrote this database. Upgrade this host.',
    zh: '该数据库由更新的版本写入，请升级本程序。',
  },
  VIEW_BLOCKED: {
    en: 'The SQL view could not be checked, or given the column type that new values need. End the long transaction that reads it, grant the right to change it, or check the database.',
    zh: '无法检查 SQL 视图，或无法按新数据更改其列类型。请结束正在读取它的长事务、授予修改视图的权限，或检查数据库。',
  },
  NOT_PUBLISHED: {
    en: 'The data that this needs has not had its first successful run.',
    zh: '所需的数据尚未完成首次同步。',
  },
  NOT_INDEXED: {
    en: 'A look-up uses a field that has no index. Add it to the strategy’s indexes.',
    zh: '查找所用的字段没有索引，请将其加入策略的 indexes。',
  },
  AMBIGUOUS_MATCH: {
    en: 'Several records share a code that should be unique. Correct them at the source.',
    zh: '多条记录使用了同一个本应唯一的编码，请在数据源中修正。',
  },
  HISTORY_PRUNED: {
    en: 'The changes asked for are too old to be kept. A full run catches up.',
    zh: '所需的历史变更已被清理，执行全量同步即可补齐。',
  },
};
