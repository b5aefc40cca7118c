// Operations staff keep ERP-to-warehouse codes in one spreadsheet, and several strategies look it up.
// A material with no code is set aside, and goes through on the run after the sheet is corrected.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { defineStrategy, recordsOf } from '@sync/core';
import { fileSink, fileSource } from '@sync/sink-file';
import type { Erp } from './erp.ts';
import { runIfMain } from './run-if-main.ts';

export function mappingJob({ yxc }: Pick<Erp, 'yxc'>, sheet: string, folder: string) {
  const codes = defineStrategy({
    name: 'codes',
    source: fileSource(sheet, { columns: ['ERP code', 'Warehouse code'], key: 'ERP code' }),
  });
  const materials = defineStrategy({ name: 'materials', source: yxc.materials() });
  const warehouseItems = defineStrategy({
    name: 'warehouse_items',
    source: recordsOf(materials),
    dependsOn: [codes],
    map: async (material, { lookup }) => ({
      sku: (await lookup(codes, material.number))['Warehouse code'],
      name: material.name,
      unit: material.unit_name,
    }),
    key: (item) => item.sku,
    sink: fileSink(join(folder, 'warehouse-items.xlsx')),
  });
  const labels = defineStrategy({
    name: 'labels',
    source: recordsOf(materials),
    dependsOn: [codes],
    map: async (material, { lookup }) =>
      material.is_active
        ? {
            sku: (await lookup(codes, material.number))['Warehouse code'],
            text: `${material.name} ${material.model}`,
          }
        : null,
    sink: fileSink(join(folder, 'labels.csv')),
  });
  return { codes, materials, warehouseItems, labels };
}

await runIfMain(
  import.meta,
  async (erp) => {
    const [sheet = '.demo/codes.csv'] = process.argv.slice(2);
    await mkdir('.demo', { recursive: true });
    if (erp.fakes && !process.argv[2]) {
      const rows = erp.fakes.yxc.materials
        .all()
        .map(({ number }, i) => `${number},${String(i).padStart(6, '0')}`);
      await writeFile(sheet, ['ERP code,Warehouse code', ...rows.slice(1)].join('\n'));
    }
    return mappingJob(erp, sheet, '.demo');
  },
  async (sync, { warehouseItems }) => {
    for (const { reason } of await sync.rejectedRecords(warehouseItems, { limit: 10 })) console.log(reason);
  },
);
