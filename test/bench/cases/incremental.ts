import { deepEqual } from 'node:assert/strict';
import { defineSink, defineStrategy, pagedSource, timeWindow } from '@sync/core';
import { withSync } from '../contenders/store.ts';
import type { Bench } from '../harness/bench.ts';
import { databaseNames, median, type Row, shown } from '../harness/table.ts';
import { timed } from '../harness/timed.ts';

const CHANGES = [0, 100];
const RUNS = 25;

/** Items from a source in this process, so that no request's time hides the store's. A window holds the edits. */
function items(staged: number, edits = { count: 0, revision: 0 }) {
  function item(index: number) {
    const { count, revision } = edits;
    const n = count ? (index * Math.floor(staged / count) + revision) % staged : index;
    return { id: String(n), number: `SP${n}`, revision };
  }
  const source = pagedSource({
    id: 'items',
    pageSize: 1000,
    cursor: timeWindow(),
    key: ({ id }: { id: string }) => id,
    async fetchPage({ page, pageSize, window }) {
      const [from, total] = [(page - 1) * pageSize, window ? edits.count : staged];
      const length = Math.min(pageSize, total - from);
      return { total, records: Array.from({ length }, (_, index) => item(from + index)) };
    },
  });
  return defineStrategy({ name: 'items', source, sink: defineSink({ id: 'none', write: async () => {} }) });
}

export const stage = ({ database, staged }: { database: string; staged: number }) =>
  withSync(database, [items(staged)], (sync) => sync.run('items'));

/** The median time of a run, for each number of changes. */
export function runOnChanges({
  database,
  staged,
  round,
}: {
  database: string;
  staged: number;
  round: number;
}) {
  const edits = { count: 0, revision: round * RUNS * CHANGES.length };
  return withSync(database, [items(staged, edits)], async (sync) => {
    const ms: number[] = [];
    for (const count of CHANGES) {
      const times: number[] = [];
      while (times.length < RUNS) {
        Object.assign(edits, { count, revision: edits.revision + 1 });
        const { ms, result } = await timed(() => sync.run('items'));
        deepEqual([result.mode, result.updated, result.delivered], ['incremental', count, count]);
        times.push(ms);
      }
      ms.push(median(times));
    }
    return { ms };
  });
}

export default async function incremental(bench: Bench): Promise<Row[]> {
  const [few, many] = [bench.size(10_000, 100), bench.size(1_000_000, 1000)];
  const rows: Row[] = [];
  for (const kind of bench.databases(['sqlite', 'postgres'])) {
    const rounds = await bench.withDatabase(kind, (small) =>
      bench.withDatabase(kind, async (large) => {
        await bench.run(stage, { database: small, staged: few });
        await bench.run(stage, { database: large, staged: many });
        let round = 0;
        return bench.repeat(async () => ({
          small: await bench.run(runOnChanges, { database: small, staged: few, round }),
          large: await bench.run(runOnChanges, { database: large, staged: many, round: round++ }),
        }));
      }),
    );
    for (const [index, count] of CHANGES.entries()) {
      const times = (size: 'small' | 'large') => rounds.map((round) => Number(round[size].ms[index]));
      rows.push({
        work: `${count} changes to a sink, on ${shown(many)} records, ${databaseNames[kind]}`,
        figures: times('large').map((ms, round) => ms / Number(times('small')[round])),
        unit: `× the time on ${shown(few)}`,
        must: { atMost: 1.5 },
        detail: `${shown(times('large'))} ms against ${shown(times('small'))} ms`,
      });
    }
  }
  return rows;
}
