/** The world's outlines, as TopoJSON. They are large, so only a map loads them. */
export const loadOutlines = async () => (await import('./world.ts')).WORLD;

export type Spot = [lon: number, lat: number];

/** The middle of each country on the map, by its alpha-3 code. */
export async function loadCountryCentres(): Promise<Map<string, Spot>> {
  const countries = (await loadOutlines()).objects.countries.geometries;
  // A disputed area follows its country, under the same code.
  return new Map(
    countries.toReversed().flatMap(({ id, properties }) => (id && properties?.ct ? [[id, properties.ct]] : [])),
  );
}
