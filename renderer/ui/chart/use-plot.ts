import { useEffect, useState } from 'react';
import { loadOutlines } from '../../../presentation/chart/index.ts';

export const loadPlotly = () => import('./plotly.ts');

/** Plotly would fetch a map's outlines from the web, unless it finds them in this global. */
async function provideOutlines(): Promise<void> {
  Object.assign(globalThis, { PlotlyGeoAssets: { topojson: { world_50m: await loadOutlines() } } });
}

type Plot = Awaited<ReturnType<typeof loadPlotly>>['Plot'];

/** Plotly's component, once it can draw this kind of figure. `lazy` would hold the chart back for 300 ms more. */
export function usePlot(isMap: boolean): { Plot?: Plot } {
  const [loaded, setLoaded] = useState<{ Plot: Plot; hasOutlines: boolean }>();
  const isReady = loaded !== undefined && (loaded.hasOutlines || !isMap);
  useEffect(() => {
    if (isReady) return;
    Promise.all([loadPlotly(), isMap && provideOutlines()]).then(
      ([{ Plot }]) => setLoaded({ Plot, hasOutlines: isMap }),
      // Thrown while drawing, it reaches the page's error boundary.
      (error: unknown) =>
        setLoaded(() => {
          throw error;
        }),
    );
  }, [isReady, isMap]);
  return isReady ? loaded : {};
}
