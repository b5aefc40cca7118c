interface Vertex {
  name: string;
  dependsOn: readonly string[];
}

export interface Cell {
  column: number;
  row: number;
}

/** Connected vertices on a grid. An edge has a cell in each column that it crosses, so it passes behind no vertex. */
export interface Island<V> {
  vertices: (Cell & { vertex: V })[];
  edges: { from: V; cells: Cell[] }[];
  columns: number;
  rows: number;
}

function islandsOf<V extends Vertex>(vertices: readonly V[]): V[][] {
  const parents = new Map<string, string>();
  const rootOf = (name: string): string => {
    const parent = parents.get(name);
    return parent === undefined ? name : rootOf(parent);
  };
  for (const { name, dependsOn } of vertices) {
    for (const needed of dependsOn) {
      if (rootOf(needed) !== rootOf(name)) parents.set(rootOf(name), rootOf(needed));
    }
  }
  const islands = new Map<string, V[]>();
  for (const vertex of vertices) {
    const root = rootOf(vertex.name);
    islands.set(root, [...(islands.get(root) ?? []), vertex]);
  }
  return [...islands.values()].sort((a, b) => b.length - a.length);
}

function place<V extends Vertex>(island: V[]): Island<V> {
  const heights: number[] = [];
  const take = (column: number, atLeast: number): Cell => {
    const row = Math.max(heights[column] ?? 0, atLeast);
    heights[column] = row + 1;
    return { column, row };
  };
  const placed = new Map<string, Cell & { vertex: V }>();
  const edges: Island<V>['edges'] = [];
  for (const vertex of island) {
    const needs = vertex.dependsOn.flatMap((name) => placed.get(name) ?? []);
    const column = Math.max(0, ...needs.map((need) => need.column + 1));
    const cell = take(column, needs.length ? Math.min(...needs.map(({ row }) => row)) : 0);
    placed.set(vertex.name, { ...cell, vertex });
    for (const need of needs) {
      const between = Array.from({ length: column - need.column - 1 }, (_, step) =>
        take(need.column + step + 1, need.row),
      );
      edges.push({ from: need.vertex, cells: [need, ...between, cell] });
    }
  }
  return { vertices: [...placed.values()], edges, columns: heights.length, rows: Math.max(...heights) };
}

/** Lays out vertices that are in dependency order, each to the right of all that it needs. */
export const layOut = <V extends Vertex>(vertices: readonly V[]): Island<V>[] =>
  islandsOf(vertices).map(place);
