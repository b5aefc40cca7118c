import { defineStrategy, type Source } from '@sync/core';
import { fileSink, fileSource } from '@sync/sink-file';

fileSource('codes.xlsx', { key: (row) => [row.bill, row.sku] }) satisfies Source<Record<string, string>>;
fileSource<{ id: number }>('a.ndjson', { key: 'id' }) satisfies Source<{ id: number }>;

const codes = fileSource('codes.xlsx', { columns: ['erp', 'wms'], key: 'erp' });
defineStrategy({ name: 'codes', source: codes, key: (row) => row.wms, sink: fileSink('codes.csv') });

// @ts-expect-error: no such column is read
defineStrategy({ name: 'codes', source: codes, key: (row) => row.wsm });
// @ts-expect-error: the key is not among the columns
fileSource('codes.xlsx', { columns: ['erp'], key: 'wms' });

fileSource('a.csv', {
  columns: ['sku'],
  key: 'sku',
  fields: { qty: 'integer', at: 'date' },
}) satisfies Source<{
  sku: string;
  qty: number | null;
  at: string | null;
}>;
defineStrategy({
  name: 'paid',
  source: fileSource('a.csv', { key: 'id', fields: { paid: { type: 'boolean', label: '已付' } } }),
  map: (row) => ({ paid: row.paid satisfies boolean | null, id: row.id satisfies string | undefined }),
});
// @ts-expect-error: no such type
fileSource('a.csv', { fields: { qty: 'number' } });
