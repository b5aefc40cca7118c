import type { Change, ChangeSink } from '@sync/core';
import type { Row } from '../erps/erp.ts';
import type { Destination } from '../world/destinations.ts';
import type { Attempt, Process } from '../world/process.ts';
import { DAY, type World } from '../world/world.ts';
import type { Publication } from './records.ts';
import { difference } from './shapes.ts';
import type { Story } from './story.ts';

const PROMISE = 'Sinks get every published change';

/** Checks what one strategy's sink is sent, and what its destination ends up with. */
export class Deliveries {
  readonly #world: World;
  readonly #strategy: string;
  readonly #destination: Destination;
  readonly #story: Story;
  readonly #newest = new Map<string, number>();
  readonly #changeByIdempotencyKey = new Map<string, string>();
  readonly #idempotencyKeyByChange = new Map<string, string>();
  readonly #refused = new Set<string>();
  /** How long a delete is sure to be remembered. History is pruned only once a day. */
  readonly #rememberedMs: number;
  /** The keys of writes that were held up for longer than that. */
  readonly #overdue = new Set<string>();

  constructor(world: World, strategy: string, destination: Destination, story: Story, historyMs: number) {
    this.#world = world;
    this.#strategy = strategy;
    this.#destination = destination;
    this.#story = story;
    this.#rememberedMs = Math.max(historyMs, DAY);
  }

  /** The destination's sink, watched. */
  sinkFor(process: Process): ChangeSink<Row> {
    const sink = this.#destination.sinkFor(process);
    const write: typeof sink.write = async (changes, context) => {
      const attempt = process.attempts.get(this.#strategy) as Attempt;
      this.#world.note(
        'checked: sink writes',
        changes.map(({ op, key, version }) => `${op} ${key}@${version}`).join(', '),
      );
      for (const change of changes) this.#check(change, attempt);
      attempt.writing = changes.map(({ key }) => key);
      const began = this.#world.clock.now();
      try {
        await process.beforeSinkWrite();
        const answer = await sink.write(changes, context);
        if (!attempt.superseded) for (const { key } of changes) this.#refused.delete(key);
        for (const { key } of answer?.rejected ?? []) this.#refused.add(key);
        return answer;
      } finally {
        if (this.#world.clock.now() - began >= this.#rememberedMs)
          for (const key of attempt.writing) this.#overdue.add(key);
        if (attempt.superseded) this.#world.note('process: sink write outlives its lease');
        else attempt.writing = [];
      }
    };
    return { ...sink, write };
  }

  /**
   * After a run that succeeded, the destination equals the dataset but for what it refused. A sink has no fence, so
   * a write that outlived its lease is excused until things are quiet, and for good if its process could not own up.
   * Nor can a delete be sent again once it has been pruned.
   */
  compare(quiet: boolean): void {
    const { attempts, current } = this.#story;
    const late = attempts.filter(({ silenced }) => silenced || !quiet).flatMap(({ writing }) => writing);
    const wanted = new Map(
      Array.from(current.records, ([key, record]) => [key, this.#destination.textOf(record)]),
    );
    const forgotten = [...this.#overdue].filter((key) => !wanted.has(key));
    const how = difference(
      this.#destination.contents(),
      wanted,
      new Set([...late, ...forgotten, ...(quiet ? [] : this.#refused)]),
    );
    if (how) this.#world.violate(PROMISE, `at the destination, ${how}`);
  }

  #check({ op, key, record, version, idempotencyKey }: Change<Row>, attempt: Attempt): void {
    const fail = (how: string) =>
      this.#world.violate(PROMISE, `the ${op} of ${key} at version ${version} ${how}.`);
    const { current, publications } = this.#story;
    const text = op === 'upsert' ? JSON.stringify(record) : undefined;
    const shows = ({ records }: Publication) => JSON.stringify(records.get(key)) === text;
    if (!(attempt.superseded ? publications.some(shows) : shows(current))) fail('is not what is published');

    if (!attempt.superseded && version < (this.#newest.get(key) ?? 0)) fail('follows a newer change');
    this.#newest.set(key, Math.max(version, this.#newest.get(key) ?? 0));

    const change = `${key}@${version}`;
    if ((this.#idempotencyKeyByChange.get(change) ?? idempotencyKey) !== idempotencyKey)
      fail('has a new idempotency key');
    if ((this.#changeByIdempotencyKey.get(idempotencyKey) ?? change) !== change)
      fail('shares its idempotency key');
    this.#idempotencyKeyByChange.set(change, idempotencyKey);
    this.#changeByIdempotencyKey.set(idempotencyKey, change);
  }
}
