/**
 * Tarjan's strongly connected components, without recursion, since a chain may be thousands long. Each component
 * comes after those that it leads to, and lists its nodes in the order in which the search finished them.
 */
export function components<T>(nodes: readonly T[], successors: (node: T) => readonly T[]): T[][] {
  const found: T[][] = [];
  /** When each node was reached. That of a node whose component is complete is infinite. */
  const reached = new Map<T, number>();
  const finished: T[] = [];
  const visit = (node: T) => {
    const time = reached.size;
    reached.set(node, time);
    return { node, time, earliest: time, next: successors(node).values(), start: finished.length };
  };
  for (const root of nodes) {
    const path = reached.has(root) ? [] : [visit(root)];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const { done, value } = step.next.next();
      if (!done) {
        const time = reached.get(value);
        if (time === undefined) path.push(visit(value));
        else step.earliest = Math.min(step.earliest, time);
        continue;
      }
      path.pop();
      finished.push(step.node);
      const caller = path.at(-1);
      if (caller) caller.earliest = Math.min(caller.earliest, step.earliest);
      if (step.earliest < step.time) continue;
      const component = finished.splice(step.start);
      for (const node of component) reached.set(node, Number.POSITIVE_INFINITY);
      found.push(component);
    }
  }
  return found;
}
