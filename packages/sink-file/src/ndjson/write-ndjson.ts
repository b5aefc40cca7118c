import type { FileRecord, Snapshot } from '../format.ts';

export async function* writeNdjson({ batches, columns }: Snapshot): AsyncGenerator<string> {
  const pick = (record: FileRecord) =>
    columns ? Object.fromEntries(columns.map((name) => [name, record[name]])) : record;
  let empty = true;
  for await (const batch of batches) {
    empty &&= batch.length === 0;
    yield batch.map(({ record }) => `${JSON.stringify(pick(record))}\n`).join('');
  }
  // A file of no bytes is what a failed copy leaves, so it never stands for an empty dataset.
  if (empty) yield '\n';
}
