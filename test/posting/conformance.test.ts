import { createJushuitan } from '@sync/sink-jushuitan';
import { documentSinkConformance, fakeJushuitan } from '@sync/testing';
import { describe, test } from 'vitest';
import { k3, kapi, yxc } from './vendors.ts';

describe.each([k3, yxc, kapi].map((vendor) => [vendor.name, vendor]))('%s', (_, vendor) => {
  describe('audited bills, with no duplicate check', () =>
    documentSinkConformance(test, () => {
      const erp = vendor(undefined, { writes: { duplicateCheck: false }, rateLimit: false });
      return {
        sink: () => erp.sink({ until: 'audited', onDelete: 'remove' }),
        record: (no, qty) => erp.bill({ no, lines: [[qty, '9.90']] }),
        numbers: () => erp.bills().map(({ no }) => no),
      };
    }));

  describe('masters', () =>
    documentSinkConformance(test, () => {
      const erp = vendor(undefined, { rateLimit: false });
      const founders = erp.masters().length;
      return {
        sink: () => erp.masterSink({ onDelete: 'remove' }),
        record: (no, qty) => erp.master({ no, name: `Box of ${qty}` }),
        numbers: () =>
          erp.masters().flatMap(({ no, enabled }, index) => (enabled && index >= founders ? no : [])),
      };
    }));
});

describe("Jushuitan's movements", () =>
  documentSinkConformance(test, () => {
    const fake = fakeJushuitan({ items: 1, rateLimit: false, quirks: { unnamedStatuses: 'confirmed' } });
    return {
      sink: () => createJushuitan({ ...fake.options, rateLimit: false }).movements({ onDelete: 'remove' }),
      record: (external_id, qty) => ({ external_id, type: 'in', items: [{ sku_id: 'SP00001', qty }] }),
      numbers: () =>
        fake.movements.all().flatMap(({ so_id, status }) => (status === 'Confirmed' ? so_id : [])),
    };
  }));
