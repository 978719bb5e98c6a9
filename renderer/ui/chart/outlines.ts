/** Plotly would fetch a map's outlines from the web, unless it finds them in this global. */
export async function loadOutlines() {
  const { default: outlines } = await import('plotly.js/dist/plotly-geo-assets.js');
  Object.assign(globalThis, { PlotlyGeoAssets: outlines });
  return outlines;
}

export type Spot = [lon: number, lat: number];

/** The middle of each country on the map, by its alpha-3 code. */
export async function loadCountryCentres(): Promise<Map<string, Spot>> {
  const { geometries } = (await loadOutlines()).topojson.world_50m.objects.countries;
  // A disputed area follows its country, under the same code.
  return new Map(
    geometries.toReversed().flatMap(({ id, properties }) => (id && properties?.ct ? [[id, properties.ct]] : [])),
  );
}
