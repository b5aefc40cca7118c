import { SyncError } from '../base/errors.ts';

/** Anything with a name and the names that it needs first. */
export interface Vertex {
  name: string;
  needs: readonly string[];
}

/** Sorts vertices so that each follows what it needs. Refuses duplicate names, unknown names and cycles. */
export function inDependencyOrder<V extends Vertex>(vertices: readonly V[]): V[] {
  const byName = new Map<string, V>();
  for (const vertex of vertices) {
    if (byName.has(vertex.name)) {
      throw new SyncError(
        'DUPLICATE_STRATEGY',
        `Two strategies are named "${vertex.name}". Rename one of them.`,
      );
    }
    byName.set(vertex.name, vertex);
  }

  const ordered = new Set<V>();
  const path: string[] = [];
  const visit = (name: string): void => {
    const vertex = byName.get(name);
    if (!vertex) {
      throw new SyncError(
        'UNKNOWN_STRATEGY',
        `"${path.at(-1)}" depends on "${name}", which is not among the strategies: ${[...path, name].join(' -> ')}. ` +
          `Add it to createSync, or correct the name. Known: ${[...byName.keys()].join(', ')}.`,
      );
    }
    if (ordered.has(vertex)) return;
    if (path.includes(name)) {
      const cycle = [...path.slice(path.indexOf(name)), name].join(' -> ');
      throw new SyncError(
        'DEPENDENCY_CYCLE',
        `Strategies depend on each other: ${cycle}. Remove one of these links.`,
      );
    }
    path.push(name);
    for (const needed of vertex.needs) visit(needed);
    path.pop();
    ordered.add(vertex);
  };
  for (const { name } of vertices) visit(name);
  return [...ordered];
}
