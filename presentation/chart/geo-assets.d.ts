declare module 'plotly.js/dist/plotly-geo-assets.js' {
  interface Country {
    id?: string;
    properties?: { ct?: [lon: number, lat: number] };
  }
  const assets: { topojson: { world_50m: { objects: { countries: { geometries: Country[] } } } } };
  export default assets;
}
