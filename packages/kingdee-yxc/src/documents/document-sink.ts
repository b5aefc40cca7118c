import {
  type Call,
  type DocumentAnswer,
  type DocumentSink,
  defineDocumentSink,
  documentValues,
  type KnownDocument,
  readAs,
  SyncError,
} from '@sync/core';
import type { Gateway } from '../gateway/gateway.ts';
import type { Row } from '../records/row.ts';
import { comparedPart, createFinder, isDisabled, linesOf } from './find.ts';
import { createLookUp, type ReadList } from './look-up.ts';
import { resolveKind, type YxcDocumentOptions } from './options.ts';
import { createReferences } from './references.ts';
import { each, write } from './write.ts';

type Known = KnownDocument<object, string[]>;

/** A bill's quantities, prices and amounts. */
const AMOUNTS = /(^|_)(qty|price|cess|cost|amount|dis_rate)$/;
/** The wording is not published. If it is missed, the audit is only tried again. */
const IN_APPROVAL = /审批|工作流|流程/;

/** A bill takes a day with no time, and amounts as JSON numbers, though datasets hold them as text. */
function asBillsTakeIt(value: unknown, field: string): unknown {
  if (typeof value !== 'string') return value;
  if (field === 'bill_date') return value.replace(/[ T].*/, '');
  return AMOUNTS.test(field) && readAs.decimal(value) ? Number(value) : value;
}

/** The sink for one kind of document. */
export function documentSink(
  gateway: Gateway,
  readList: ReadList,
  options: YxcDocumentOptions,
): DocumentSink<object> {
  const settings = resolveKind(options);
  const { path, kind, until, onDelete, settleMs, numberField } = settings;
  const { timeZone, tenant } = gateway;
  const lookUp = createLookUp(gateway, readList);
  const references = createReferences(lookUp, settings.byNumber, gateway.clock);
  const finder = createFinder(gateway, settings, lookUp, references);
  const prompts = settings.acceptPrompts ? { ignore_warn: true } : {};
  const valuesOf = (record: object) =>
    documentValues.toSend(record, timeZone, kind === 'bill' ? asBillsTakeIt : undefined);

  async function save(key: string, values: Row, call: Call): Promise<DocumentAnswer> {
    let json: Row;
    try {
      json = await references.withIds({ ...prompts, ...values }, call);
      const lines = linesOf(values).map((line) => references.withIds(line, call));
      if (lines.length) json.material_entity = await Promise.all(lines);
    } catch (error) {
      if (error instanceof SyncError) return { key, refused: error.message };
      throw error;
    }
    const { ids, refused } = await write(gateway, path, json, call);
    if (refused) return { key, refused };
    if (!ids[0])
      throw new SyncError(
        'BAD_RESPONSE',
        `YXC answered the save of "${key}" with no id. It will be looked for.`,
      );
    return { key, id: ids[0] };
  }

  function operate(operate_type: string, documents: Known[], call: Call) {
    const json = {
      entity_number: settings.entity,
      operate_type,
      ids: documents.map(({ stored }) => stored.id),
      ...prompts,
    };
    return write(gateway, '/jdy/v2/sys/common_operate', json, call);
  }

  async function audit(documents: Known[], call: Call): Promise<DocumentAnswer[]> {
    const { ids, refused } = await operate('audit', documents, call);
    // A refusal does not say which bill it is about, nor what became of the others.
    if (refused && documents.length > 1)
      return (await Promise.all(documents.map((one) => audit([one], call)))).flat();
    return documents.map(({ key, stored }) => {
      if (refused) return { key, refused, inApproval: IN_APPROVAL.test(refused) };
      return ids.includes(stored.id) ? { key, status: 'audited' } : { key };
    });
  }

  async function remove(document: Known, call: Call): Promise<DocumentAnswer> {
    const undone =
      document.stored.status === 'audited' ? await operate('unaudit', [document], call) : undefined;
    const { refused } = undone?.refused ? undone : await operate('delete', [document], call);
    return { key: document.key, refused };
  }

  /** Only a material's save is known to take `enable`, so the result is checked. */
  async function disable({ key, record, stored: { id } }: Known, call: Call): Promise<DocumentAnswer> {
    const answer = await save(key, { ...valuesOf(record), id, enable: '0' }, call);
    if (answer.refused || isDisabled((await lookUp.detail(path, { id }, call)) ?? { enable: 0 }))
      return answer;
    return { key, refused: 'The API does not disable this kind of record. Disable it in YXC.' };
  }

  return defineDocumentSink<object, string[]>({
    id: `yxc/${tenant.site}/${tenant.outerInstanceId}${path}`,
    book: `yxc/${tenant.outerInstanceId}${path}`,
    ...{ kind, until, onDelete, settleMs },
    steps: kind === 'bill' ? ['audit'] : [],
    batchSize: 20,
    concurrency: 2,
    amounts: AMOUNTS,
    contentOf: (record) => documentValues.toCompare(comparedPart(valuesOf(record)), timeZone),
    check: (record, key) =>
      documentValues.misnamed(key, [numberField, Object(record)[numberField]], ['id', Object(record).id]),

    find: async (wanted, call) =>
      (
        await Promise.all(wanted.map((it) => finder.find({ ...it, record: valuesOf(it.record) }, call)))
      ).flat(),

    create: (documents, call) =>
      each(documents, async ({ key, record }) => {
        finder.expect(key, true);
        const answer = await save(key, valuesOf(record), call);
        if (answer.refused) finder.expect(key, false);
        return answer;
      }),

    update: (documents, call) =>
      each(documents, ({ key, record, previous, stored }) => {
        const values = valuesOf(record);
        const lines = documentValues.withLineIds(
          linesOf(values),
          linesOf(valuesOf(previous)),
          stored.extra ?? [],
          'id',
        );
        const changed = {
          ...(stored.disabled && { enable: '1' }),
          ...values,
          ...(lines.length && { material_entity: lines }),
        };
        return save(key, { ...changed, id: stored.id }, call);
      }),

    advance: (documents, _step, call) => audit(documents, call),

    withdraw: (documents, call) =>
      each(documents, (document) => (kind === 'bill' ? remove : disable)(document, call)),
  });
}
