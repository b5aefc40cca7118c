import { defineDocumentSink, SyncError } from '@sync/core';

export const timeout = () => new SyncError('TIMEOUT', 'No reply came.');

/**
 * An ERP that checks nothing for duplicates. Every call goes through `through(name, keys, work)`, which a test replaces
 * to lose, delay or refuse it.
 */
export function books(clock = Date) {
  let ids = 0;
  const byId = (id) => erp.bills.find((bill) => bill.id === id);
  const refusal = (call, key) => {
    const refused = erp.refuse(call, key);
    return refused && { key, refused };
  };
  const calls = {
    find: (wanted) =>
      wanted.flatMap(({ key, id, lostAt }) =>
        erp.bills
          .filter((bill) => bill.number === key || bill.id === id || bill.madeAt >= lostAt)
          .map(({ id, number, status, disabled, content }) => ({
            key,
            id,
            number,
            status,
            disabled,
            content: structuredClone(content),
          })),
      ),
    create: (documents) =>
      documents.map(
        ({ key, record }) =>
          refusal('create', key) || { key, id: erp.enter(erp.numberFor(key), erp.stores(record)).id },
      ),
    update: (documents) =>
      documents.map(({ key, record, stored }) => {
        const refused = refusal('update', key);
        if (!refused)
          Object.assign(byId(stored.id) ?? {}, { content: contentOf(erp.stores(record)), disabled: false });
        return refused || { key };
      }),
    advance: (documents, step) =>
      documents.map(({ key, stored }) => {
        const [bill, refused] = [byId(stored.id), refusal(step, key)];
        if (refused) return refused;
        if (bill?.status !== (step === 'submit' ? 'saved' : 'submitted'))
          return { key, refused: 'Wrong status.' };
        if (step === 'audit' && erp.approvalFlow)
          return { key, refused: 'It is in a flow.', inApproval: true };
        bill.status = step === 'submit' ? 'submitted' : 'audited';
        return { key, status: bill.status };
      }),
    withdraw: (documents, kind) =>
      documents.map(({ key, stored }) => {
        const refused = refusal('withdraw', key);
        if (!refused && kind === 'master') byId(stored.id).disabled = true;
        else if (!refused) erp.remove(stored.id);
        return refused || { key };
      }),
  };
  const contentOf = ({ no: _number, remark: _remark, ...content }) => structuredClone(content);

  const erp = {
    bills: [],
    calls: [],
    approvalFlow: false,
    through: async (_name, _keys, work) => work(),
    refuse: (_call, _key) => undefined,
    numberFor: (key) => key,
    stores: (record) => record,
    enter(number, record, status = 'saved') {
      const bill = { id: `id${++ids}`, number, status, content: contentOf(record), madeAt: clock.now() };
      erp.bills.push(bill);
      return bill;
    },
    remove(id) {
      erp.bills = erp.bills.filter((bill) => bill.id !== id);
    },
    bill: (number) => erp.bills.find((bill) => bill.number === number),
    /** Each bill as `number status`, sorted. */
    list: () => erp.bills.map(({ number, status }) => `${number} ${status}`).sort(),
    writes: () => erp.calls.filter((call) => !call.startsWith('find')),
    /** Makes the next call of this name go through `mishap`. */
    once(name, mishap) {
      const { through } = erp;
      erp.through = async (called, keys, work) => {
        if (called !== name) return through(called, keys, work);
        erp.through = through;
        return mishap(work);
      };
    },
    sink({ through = (...call) => erp.through(...call), ...options } = {}) {
      const call = (method, detail) => (documents, step) => {
        const [name, keys] = [method === 'advance' ? step : method, documents.map(({ key }) => key)];
        erp.calls.push(`${name} ${keys}`);
        return through(name, keys, () => calls[method](documents, detail ?? step), documents);
      };
      return defineDocumentSink({
        id: 'books',
        amounts: ['qty', 'price'],
        find: call('find'),
        create: call('create'),
        update: call('update'),
        advance: call('advance'),
        withdraw: call('withdraw', options.kind ?? 'bill'),
        ...options,
      });
    },
  };
  return erp;
}
