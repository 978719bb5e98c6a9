import { useEffect, useState } from 'react';
import { loadOutlines } from '../../../presentation/chart/index.ts';

async function provideMaps(): Promise<void> {
  const [outlines] = await Promise.all([loadOutlines(), import('./plotly-maps.ts')]);
  // Plotly would fetch a map's outlines from the web, unless it finds them in this global.
  Object.assign(globalThis, { PlotlyGeoAssets: { topojson: { world_50m: outlines } } });
}

export async function loadPlotly(withMaps = false) {
  const [plotly] = await Promise.all([import('./plotly.ts'), withMaps && provideMaps()]);
  return plotly;
}

type Plot = Awaited<ReturnType<typeof loadPlotly>>['Plot'];

/** Plotly's component, once it can draw this kind of figure. `lazy` would hold the chart back for 300 ms more. */
export function usePlot(isMap: boolean): { Plot?: Plot } {
  const [loaded, setLoaded] = useState<{ Plot: Plot; hasOutlines: boolean }>();
  const isReady = loaded !== undefined && (loaded.hasOutlines || !isMap);
  useEffect(() => {
    if (isReady) return;
    loadPlotly(isMap).then(
      ({ Plot }) => setLoaded({ Plot, hasOutlines: isMap }),
      // Thrown while drawing, it reaches the page's error boundary.
      (error: unknown) =>
        setLoaded(() => {
          throw error;
        }),
    );
  }, [isReady, isMap]);
  return isReady ? loaded : {};
}
