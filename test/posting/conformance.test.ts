import { documentSinkConformance } from '@sync/testing';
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
