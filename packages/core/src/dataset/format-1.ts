import type { DraftState, Published, State } from './state.ts';

// How what format 1 stored is read. The next write stores it as format 2.

interface OldState extends Omit<State, 'format' | 'delivery'> {
  delivery?: { sink: string; since: number; after?: string; attachedAt: number; refusals: number };
}

const publishedOf = (old: Published): Published => ({
  ...old,
  sizes: { ...old.sizes, leaving: 0 },
  // It is not known what these versions did, so the careful answer is given.
  bulkIn: old.changedIn,
  deletedIn: old.changedIn,
});

/** A draft that has deleted records did so with no guard, so its run starts over. */
const draftOf = (old: DraftState): DraftState | undefined =>
  old.tally.deleted ? undefined : { ...old, sizes: { ...old.sizes, leaving: 0 }, bulk: true };

export function fromFormat1({ published, draft, delivery, ...rest }: OldState): State {
  const position = { since: delivery?.since ?? 0, after: delivery?.after };
  return {
    ...rest,
    format: 2,
    published: published && publishedOf(published),
    draft: draft && draftOf(draft),
    delivery: delivery && {
      ids: [delivery.sink],
      retired: { since: delivery.since },
      deletes: position,
      upserts: position,
      attachedAt: delivery.attachedAt,
      counts: { refused: delivery.refusals },
      onOldShelf: delivery.refusals ? true : undefined,
    },
  };
}
