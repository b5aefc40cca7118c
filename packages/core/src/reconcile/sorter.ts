import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toSyncError } from '../base/errors.ts';

// A run is small enough to sort without holding up the event loop; the merge holds one block of each run.
const RUN_LINES = 20_000;
const RUN_CHARS = 4_000_000;
const BLOCK_CHARS = 16_000;
const LINES_PER_YIELD = 500;
const LINE_FEED = 0x0a;

/** Sorted lines in the file. Its block stays off the heap, where it would outlive a collection and pile up. */
interface SortedRun {
  /** Where the blocks still to load are, the last first. */
  blocks: { position: number; length: number }[];
  buffer: Buffer;
  /** The part of `buffer` still to read. */
  from: number;
  to: number;
  /** The run's least line that has not been given out. */
  head: string;
}

/** Sorts more lines than memory holds, through a temporary file once there are many. */
export class LineSorter {
  #lines: string[] = [];
  #chars = 0;
  readonly #runs: SortedRun[] = [];
  #file: Promise<FileHandle> | undefined;
  #fileBytes = 0;

  /** Takes lines, which must not be empty or hold a line feed. */
  async add(lines: readonly string[]): Promise<void> {
    for (const line of lines) this.#chars += line.length;
    if (this.#lines.push(...lines) < RUN_LINES && this.#chars < RUN_CHARS) return;
    await this.#spill().catch(explain);
  }

  /** Gives every line in order, a few at a time. */
  async *sorted(): AsyncGenerator<string[]> {
    if (!this.#file) return yield this.#lines.sort();
    await this.#spill().catch(explain);
    // Each sorted run starts with an empty head. That sorts before any real line, so the merge reaches it first and
    // loads its first block.
    const queue = this.#runs;
    let lines: string[] = [];
    for (let run = queue.pop(); run; run = queue.pop()) {
      if (run.head) lines.push(run.head);
      if (run.from < run.to || (await this.#load(run).catch(explain))) {
        const end = run.buffer.indexOf(LINE_FEED, run.from);
        run.head = run.buffer.toString('utf8', run.from, end);
        run.from = end + 1;
        queue.splice(placeOf(run.head, queue), 0, run);
      }
      if (lines.length < LINES_PER_YIELD) continue;
      yield lines;
      lines = [];
    }
    yield lines;
  }

  async close(): Promise<void> {
    // A file that failed to open has been reported by `add`.
    const file = await this.#file?.catch(() => undefined);
    await file?.close();
  }

  async #spill(): Promise<void> {
    if (this.#lines.length === 0) return;
    const blocks = [...inBlocks(this.#lines.sort())];
    this.#lines = [];
    this.#chars = 0;
    const start = this.#fileBytes;
    const places = blocks.map(({ length }) => {
      this.#fileBytes += length;
      return { position: this.#fileBytes - length, length };
    });
    const bytes = this.#fileBytes - start;
    this.#runs.push({ blocks: places.reverse(), buffer: Buffer.alloc(0), from: 0, to: 0, head: '' });
    this.#file ??= openNameless();
    const { bytesWritten } = await (await this.#file).writev(blocks, start);
    if (bytesWritten < bytes) throw new Error('the disk is full');
  }

  /** Loads the run's next block, if it has one. */
  async #load(run: SortedRun): Promise<boolean> {
    const block = run.blocks.pop();
    if (!block) return false;
    if (run.buffer.length < block.length) run.buffer = Buffer.allocUnsafe(block.length);
    await (await this.#file)?.read(run.buffer, 0, block.length, block.position);
    run.from = 0;
    run.to = block.length;
    return true;
  }
}

/** Where `head` belongs among runs that are ordered with the least head last. */
function placeOf(head: string, queue: SortedRun[]): number {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((queue[middle]?.head ?? '') > head) low = middle + 1;
    else high = middle;
  }
  return low;
}

function* inBlocks(lines: string[]): Generator<Buffer> {
  for (let from = 0, to = 0; from < lines.length; from = to) {
    for (let chars = 0; to < lines.length && chars < BLOCK_CHARS; to++) chars += lines[to]?.length ?? 0;
    yield Buffer.from(`${lines.slice(from, to).join('\n')}\n`);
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
