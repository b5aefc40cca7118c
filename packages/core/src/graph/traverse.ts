import type { Vertex } from './order.ts';

/** Visits ordered vertices, each as soon as those it needs are done, so that independent branches go together. */
export function traverse<V extends Vertex, Result>(
  ordered: readonly V[],
  visit: (vertex: V, needed: Result[]) => Promise<Result>,
): Promise<Result[]> {
  const results = new Map<string, Promise<Result>>();
  for (const vertex of ordered) {
    const needed = Promise.all(vertex.needs.flatMap((name) => results.get(name) ?? []));
    results.set(
      vertex.name,
      needed.then((done) => visit(vertex, done)),
    );
  }
  return Promise.all(results.values());
}
