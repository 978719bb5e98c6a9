import { lazy } from 'react';

export const LazyPlot = lazy(async () => ({ default: (await import('./plotly.ts')).Plot }));

/** Plotly would fetch a map's outlines from the web, unless it finds them in this global. */
export const LazyMapPlot = lazy(async () => {
  const [{ Plot }, outlines] = await Promise.all([
    import('./plotly.ts'),
    import('plotly.js/dist/plotly-geo-assets.js'),
  ]);
  Object.assign(globalThis, { PlotlyGeoAssets: outlines.default });
  return { default: Plot };
});
