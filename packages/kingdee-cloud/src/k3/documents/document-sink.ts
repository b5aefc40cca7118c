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
import { AMOUNTS, contentOf, entriesOf, isSameKey, objectionTo, type Values, valueAt } from './content.ts';
import { find, type LineIds } from './find.ts';
import { type CloudDocumentOptions, resolveForm } from './options.ts';
import { type Named, write } from './write.ts';

type Known = KnownDocument<object, LineIds>;

/** The wording differs by version and language. If it is missed, the audit is only tried again. */
const IN_APPROVAL = /工作流|流程|审批|審批|workflow|approval/i;

const named = (documents: Known[]): Named[] => documents.map(({ key, stored }) => ({ key, id: stored.id }));
const idOnWire = (id: unknown) => BigInt(String(id));
const isIn = (before: Values, key: string, value: unknown) =>
  fingerprint(value) === fingerprint(valueAt(before, key) ?? null);

/** Each key may reset those after it: a quantity sent alone would fetch the list price. */
function fromFirstChange(line: Values, before: Values): Values {
  const keys = Object.entries(line);
  const first = keys.findIndex(([key, value]) => !isIn(before, key, value));
  return first < 0 ? {} : Object.fromEntries(keys.slice(first));
}

/** The sink for one form. */
export function documentSink(connection: Connection, options: CloudDocumentOptions): DocumentSink<object> {
  const form = resolveForm(options);
  const { timeZone, tenant } = connection;
  const prompts = form.acceptPrompts.length ? { InterationFlags: form.acceptPrompts.join(';') } : {};
  const modelOf = (record: object) => documentValues.toSend(record, timeZone);

  function save(documents: Named[], Model: Values[], IsDeleteEntry: boolean, call: Call) {
    // Unless it is told to verify them, the server saves a reference that it cannot find as a blank.
    const data = { IsDeleteEntry, IsVerifyBaseDataField: true, ...prompts, Model };
    return write(connection, 'BatchSave', { formid: form.form, data }, documents, call);
  }

  async function operate(
    operation: string,
    documents: Known[],
    call: Call,
    opNumber?: 'Forbid' | 'Enable',
  ): Promise<DocumentAnswer[]> {
    // By id, since a number can match several records.
    const data = { Ids: documents.map(({ stored }) => stored.id).join(), ...prompts };
    const answers = await write(
      connection,
      operation,
      { formid: form.form, opNumber, data },
      named(documents),
      call,
    );
    if (answers.length === documents.length || !answers.some(({ refused }) => refused)) return answers;
    // A prompt about one bill can end the whole call. A step is safe to repeat, so the others go again, by halves.
    const done = answers.filter(({ refused }) => !refused);
    const rest = documents.filter(({ key }) => !done.some((answer) => answer.key === key));
    const firstHalf = rest.splice(0, rest.length >> 1);
    for (const half of [firstHalf, rest]) done.push(...(await operate(operation, half, call, opNumber)));
    return done;
  }

  /** Takes a first step with the documents that need it, and `then` with all that were not held up by it. */
  async function after<D extends Known>(
    first: Promise<DocumentAnswer[]>,
    documents: D[],
    then: (rest: D[]) => Promise<DocumentAnswer[]>,
  ): Promise<DocumentAnswer[]> {
    const refusals = (await first).filter(({ refused }) => refused);
    return [
      ...refusals,
      ...(await then(documents.filter(({ key }) => !refusals.some((it) => it.key === key)))),
    ];
  }

  /** What has changed, and what the server would then work out anew. The rest may hold a person's additions. */
  function changesOf({ record, previous, stored }: Known & { previous: object }): Values {
    const before = modelOf(previous);
    let repricesLines = false;
    const changes = Object.entries(modelOf(record)).flatMap(([key, value]): [string, unknown][] => {
      if (Array.isArray(value)) {
        const ids = stored.extra?.[key.toLowerCase()]?.map(idOnWire) ?? [];
        const toSend = repricesLines ? undefined : fromFirstChange;
        return [[key, documentValues.withLineIds(value, valueAt(before, key), ids, 'FEntryID', toSend)]];
      }
      if (isSameKey(key, form.numberKey)) return [[key, value]];
      if (isSameKey(key, form.idKey) || isIn(before, key, value)) return [];
      // A price list goes by the party, the currency and the date.
      repricesLines ||= typeof value === 'object' || /date$/i.test(key);
      return [[key, value]];
    });
    return { [form.idKey]: idOnWire(stored.id), ...Object.fromEntries(changes) };
  }

  async function saveChanges(documents: (Known & { previous: object })[], call: Call) {
    const answers: DocumentAnswer[] = [];
    // Lines that are not sent are deleted only from documents whose lines are ours.
    for (const hasLines of [true, false]) {
      const group = documents.filter(({ record }) => entriesOf(record as Values).length > 0 === hasLines);
      answers.push(...(await save(named(group), group.map(changesOf), hasLines, call)));
    }
    return answers;
  }

  return defineDocumentSink<object, LineIds>({
    id: `k3/${tenant.site}/${tenant.accountId}/${form.form.toUpperCase()}`,
    book: `k3/${tenant.accountId}/${form.form.toUpperCase()}`,
    kind: form.kind,
    until: form.until,
    onDelete: form.onDelete,
    settleMs: form.settleMs,
    batchSize: form.batchSize,
    concurrency: Math.min(connection.concurrency, 4),
    amounts: AMOUNTS,
    check: (record, key) => objectionTo(record, key, form),
    contentOf: (record) => documentValues.toCompare(contentOf(modelOf(record), form), timeZone),

    find: (wanted, call) =>
      find(
        connection,
        form,
        wanted.map((it) => ({ ...it, record: modelOf(it.record) })),
        call,
      ),

    create: (documents, call) =>
      save(
        documents,
        documents.map(({ record }) => modelOf(record)),
        true,
        call,
      ),

    update(documents, call) {
      const disabled = documents.filter(({ stored }) => stored.disabled);
      return after(operate(form.operationName, disabled, call, 'Enable'), documents, (rest) =>
        saveChanges(rest, call),
      );
    },

    async advance(documents, step, call) {
      const answers = await operate(step === 'submit' ? 'Submit' : 'Audit', documents, call);
      return answers.map(({ key, refused }) => {
        if (refused) return { key, refused, inApproval: step === 'audit' && IN_APPROVAL.test(refused) };
        // An audit's answer has no status, so that the document is read once more at its end.
        return step === 'submit' ? { key, status: 'submitted' } : { key };
      });
    },

    withdraw(documents, call) {
      if (form.kind === 'master') return operate(form.operationName, documents, call, 'Forbid');
      const undo = (operation: string, status: string) =>
        operate(
          operation,
          documents.filter(({ stored }) => stored.status === status),
          call,
        );
      const undone = Promise.all([undo('UnAudit', 'audited'), undo('CancelAssign', 'submitted')]);
      return after(
        undone.then((answers) => answers.flat()),
        documents,
        (rest) => operate('Delete', rest, call),
      );
    },
  });
}
