declare module 'plotly.js/dist/plotly-geo-assets.js' {
  const assets: { topojson: Record<string, unknown> };
  export default assets;
}
