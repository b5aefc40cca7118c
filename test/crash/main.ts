// The long mode: npx pnpm crash [--kills 200] [--rows 5000] [--seed 1] [--posting] [sqlite] [postgres] [mysql]
import { parseArgs } from 'node:util';
import { createDatabase, type DatabaseKind, databaseKinds } from '../servers/databases.ts';
import { startServer } from '../servers/server.ts';
import { bundle } from './bundle.ts';
import { type Kill, killTrial } from './kills.ts';
import { killWhilePosting } from './posting-kills.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kills: { type: 'string', default: '200' },
    rows: { type: 'string', default: '5000' },
    posting: { type: 'boolean', default: false },
    seed: { type: 'string', default: '1' },
  },
});

const tally = (labels: string[]) =>
  [...new Set(labels)].map((label) => `${labels.filter((l) => l === label).length} ${label}`).join(', ');

async function crash(kind: DatabaseKind, program: string): Promise<void> {
  const server = kind === 'sqlite' ? undefined : await startServer(kind);
  const kills: Kill[] = [];
  try {
    for (let seed = Number(values.seed); kills.length < Number(values.kills); seed++) {
      const { url, drop } = await createDatabase(server?.url);
      kills.push(...(await killTrial({ program, url, seed, rows: Number(values.rows) }).finally(drop)));
      if (seed % 5 === 0) console.log(`${kind}: ${kills.length} kills so far`);
    }
  } finally {
    await server?.stop();
  }
  console.log(
    `${kind}: ${kills.length} kills, no fault\n  runs: ${tally(kills.map(({ run }) => run))}\n` +
      `  phases: ${tally(kills.map(({ phase }) => phase))}\n` +
      `  reads from outside: ${kills.reduce((sum, { reads }) => sum + reads, 0)} by scan(), and as many of the view`,
  );
}

async function crashPosting(kind: DatabaseKind, program: string): Promise<void> {
  const server = kind === 'sqlite' ? undefined : await startServer(kind);
  try {
    const { url, drop } = await createDatabase(server?.url);
    const trial = { program, url, seed: Number(values.seed), kills: Number(values.kills) };
    const { moments, bills } = await killWhilePosting(trial).finally(drop);
    console.log(
      `${kind}: ${moments.length} kills, and one bill each for ${bills} orders\n  ${tally(moments)}`,
    );
  } finally {
    await server?.stop();
  }
}

const writer = await bundle(new URL(values.posting ? './poster.ts' : './writer.ts', import.meta.url));
const kinds = databaseKinds.filter((kind) => !positionals.length || positionals.includes(kind));
await Promise.all(
  kinds.map((kind) =>
    (values.posting ? crashPosting : crash)(kind, writer.path).catch((error) => {
      console.error(`${kind}:`, error);
      process.exitCode = 1;
    }),
  ),
);
writer.remove();
