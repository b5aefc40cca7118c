import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toSyncError } from '../base/errors.ts';

// A run is small enough to sort without holding up the event loop; the merge holds one block of each run.
const RUN_LINES = 20_000;
const RUN_CHARS = 4_000_000;
const BLOCK_CHARS = 16_000;

interface Run {
  /** The lines in memory, in order. */
  lines: string[];
  /** Where the rest are in the file, the last block first. */
  blocks: { position: number; length: number }[];
}

/** Sorts more lines than memory holds, through a temporary file once there are many. */
export class LineSorter {
  #lines: string[] = [];
  #chars = 0;
  readonly #runs: Run[] = [];
  #file: Promise<FileHandle> | undefined;
  #fileBytes = 0;

  /** Takes lines, which must hold no line feed. */
  async add(lines: readonly string[]): Promise<void> {
    for (const line of lines) this.#chars += line.length;
    if (this.#lines.push(...lines) < RUN_LINES && this.#chars < RUN_CHARS) return;
    await this.#spill().catch(explain);
  }

  /** Gives every line in order, a few at a time. */
  async *sorted(): AsyncGenerator<string[]> {
    if (this.#file) await this.#spill().catch(explain);
    let runs = [...this.#runs, { lines: this.#lines.sort(), blocks: [] }];
    while (runs.length > 0) {
      await Promise.all(runs.filter((run) => !run.lines.length).map((run) => this.#load(run))).catch(explain);
      // No line still in the file can come before the earliest end of a loaded block.
      const [bound = ''] = runs.flatMap(({ lines }) => lines.at(-1) ?? []).sort();
      const ready: string[] = [];
      for (const { lines } of runs) {
        const beyond = lines.findIndex((line) => line > bound);
        for (const line of lines.splice(0, beyond < 0 ? lines.length : beyond)) ready.push(line);
      }
      yield ready.sort();
      runs = runs.filter((run) => run.lines.length || run.blocks.length);
    }
  }

  async close(): Promise<void> {
    // A file that failed to open has been reported by `add`.
    const file = await this.#file?.catch(() => undefined);
    await file?.close();
  }

  async #spill(): Promise<void> {
    const blocks = [...inBlocks(this.#lines.sort())];
    this.#lines = [];
    this.#chars = 0;
    const start = this.#fileBytes;
    const places = blocks.map(({ length }) => {
      this.#fileBytes += length;
      return { position: this.#fileBytes - length, length };
    });
    const bytes = this.#fileBytes - start;
    this.#runs.push({ lines: [], blocks: places.reverse() });
    this.#file ??= openNameless();
    const { bytesWritten } = await (await this.#file).writev(blocks, start);
    if (bytesWritten < bytes) throw new Error('the disk is full');
  }

  async #load(run: Run): Promise<void> {
    const block = run.blocks.pop();
    if (!block) return;
    const buffer = Buffer.allocUnsafe(block.length);
    await (await this.#file)?.read(buffer, 0, block.length, block.position);
    run.lines = buffer.toString().split('\n');
  }
}

function* inBlocks(lines: string[]): Generator<Buffer> {
  for (let from = 0, to = 0; from < lines.length; from = to) {
    for (let chars = 0; to < lines.length && chars < BLOCK_CHARS; to++) chars += lines[to]?.length ?? 0;
    yield Buffer.from(lines.slice(from, to).join('\n'));
  }
}

/** The file loses its name at once, so that not even a crash leaves records behind. */
async function openNameless(): Promise<FileHandle> {
  const path = join(tmpdir(), `sync-reconcile-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await unlink(path);
  return file;
}

function explain(error: unknown): never {
  const cure = `A large reconciliation needs room in ${tmpdir()}. Make room, or point TMPDIR elsewhere`;
  throw toSyncError(error, 'STORE_FAILED', cure);
}
