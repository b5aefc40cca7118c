import {
  type Call,
  type DocumentAnswer,
  type DocumentSink,
  defineDocumentSink,
  documentValues,
  fingerprint,
  type KnownDocument,
} from '@sync/core';
import type { Connection } from '../connection.ts';
import type { Row } from '../fields.ts';
import { AMOUNTS, find } from './find.ts';
import { type KapiDocumentOptions, type KapiDocumentPaths, resolveApis } from './options.ts';
import { write } from './write.ts';

type Known = KnownDocument<object, Row>;

/** The wording differs by version and language. If it is missed, the audit is only tried again. */
const IN_APPROVAL = /流程|工作流|审批|workflow/i;

/** The sink for one kind of document. */
export function documentSink(connection: Connection, options: KapiDocumentOptions): DocumentSink<object> {
  const apis = resolveApis(options);
  const { paths, kind, until, onDelete, settleMs, numberField } = apis;
  const { timeZone, tenant } = connection;
  const place = `${tenant.accountId}/${paths.save.replace(/^\/?(kapi\/v2\/)?/, '')}`;
  const renumbered = new Map<string, string>();
  const valuesOf = (record: object) => documentValues.toSend(record, timeZone);

  /** These APIs act on all that their filter matches, so each call names one document, by number and by id. */
  async function operate(
    name: keyof KapiDocumentPaths,
    { key, stored }: Known,
    call: Call,
  ): Promise<DocumentAnswer> {
    const path = paths[name];
    if (!path) return { key, refused: `This takes an API to ${name} it. Give one in "paths".` };
    const [answer] = await write(
      connection,
      path,
      { [numberField]: stored.number, id: stored.id },
      [key],
      call,
    );
    return (
      answer ?? { key, refused: `${path} matched no document. Check that it filters by "${numberField}".` }
    );
  }

  function changesOf({ record, previous, stored }: Known & { previous: object }): Row {
    const before = valuesOf(previous);
    // A person's edit to a field that the query does not show would go unseen, so that is sent only if it has changed.
    const isDue = ([field, value]: [string, unknown]) =>
      field in Object(stored.extra) || fingerprint(value) !== fingerprint(before[field] ?? null);
    const values = Object.entries(valuesOf(record))
      .filter(isDue)
      .map(([field, value]) => {
        if (!Array.isArray(value)) return [field, value];
        const ids = [stored.extra?.[field] ?? []].flat().map((line) => Object(line).id);
        return [field, documentValues.withLineIds(value, before[field], ids, 'id')];
      });
    return { id: stored.id, ...Object.fromEntries(values) };
  }

  const keysOf = (documents: { key: string }[]) => documents.map(({ key }) => key);

  return defineDocumentSink<object, Row>({
    id: `kapi/${tenant.site}/${place}`,
    book: `kapi/${place}`,
    ...{ kind, until, onDelete, settleMs },
    batchSize: 50,
    concurrency: 2,
    amounts: AMOUNTS,
    contentOf: (record) => documentValues.toCompare(valuesOf(record), timeZone),
    check: (record, key) =>
      documentValues.misnamed(key, [numberField, Object(record)[numberField]], ['id', Object(record).id]),

    find(wanted, call) {
      const asSent = wanted.map((it) => ({ ...it, record: valuesOf(it.record) }));
      return find(connection, apis, asSent, renumbered, call);
    },

    async create(documents, call) {
      const data = documents.map(({ record }) => valuesOf(record));
      const answers = await write(connection, paths.save, data, keysOf(documents), call);
      for (const { key, id, number } of answers) {
        if (id && number && number !== key) renumbered.set(id, String(number));
      }
      return answers;
    },

    async update(documents, call) {
      const enabling = documents
        .filter(({ stored }) => stored.disabled)
        .map((it) => operate('enable', it, call));
      const refusals = (await Promise.all(enabling)).filter(({ refused }) => refused);
      const rest = documents.filter(({ key }) => !keysOf(refusals).includes(key));
      return [...refusals, ...(await write(connection, paths.save, rest.map(changesOf), keysOf(rest), call))];
    },

    async advance(documents, step, call) {
      const answers = await Promise.all(documents.map((document) => operate(step, document, call)));
      return answers.map(({ key, refused }) => {
        if (refused) return { key, refused, inApproval: step === 'audit' && IN_APPROVAL.test(refused) };
        return step === 'submit' ? { key, status: 'submitted' } : { key };
      });
    },

    withdraw: (documents, call) =>
      Promise.all(
        documents.map(async (document) => {
          if (kind === 'master') return operate('disable', document, call);
          const undone =
            document.stored.status === 'saved' ? undefined : await operate('unaudit', document, call);
          return undone?.refused ? undone : operate('delete', document, call);
        }),
      ),
  });
}
