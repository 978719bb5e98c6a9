import { useEffect, useState } from 'react';
import { loadOutlines } from './outlines.ts';

export const loadPlotly = () => import('./plotly.ts');

type Plot = Awaited<ReturnType<typeof loadPlotly>>['Plot'];

/** Plotly's component, once it can draw this kind of figure. `lazy` would hold the chart back for 300 ms more. */
export function usePlot(isMap: boolean): { Plot?: Plot } {
  const [loaded, setLoaded] = useState<{ Plot: Plot; hasOutlines: boolean }>();
  const isReady = loaded !== undefined && (loaded.hasOutlines || !isMap);
  useEffect(() => {
    if (isReady) return;
    Promise.all([loadPlotly(), isMap && loadOutlines()]).then(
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
