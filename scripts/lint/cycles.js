/** The two entries of one folder, each a file or a folder, that an import leads between. */
export function siblingsOf(from, to) {
  const [source, target] = [from.split('/'), to.split('/')];
  const depth = source.findIndex((name, index) => name !== target[index]) + 1;
  return [source, target].map((path) => path.slice(0, depth).join('/'));
}

/** Takes every import as `[from, to]`. Gives a function that finds the circle of files or folders that one closes. */
export function cycleFinder(imports) {
  const arrows = Map.groupBy(
    imports.map(([from, to]) => siblingsOf(from, to)),
    ([source]) => source,
  );
  return (from, to) => {
    const [start, first] = siblingsOf(from, to);
    // A map visits what is added to it on the way, so this search is breadth first and finds the shortest circle.
    const paths = new Map([[first, [start, first]]]);
    for (const [entry, path] of paths) {
      if (entry === start) return path;
      for (const [, next] of arrows.get(entry) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
    }
    return undefined;
  };
}
