import type { PlotMouseEvent } from 'plotly.js';
import { Suspense, useEffect, useMemo, useState } from 'react';
import { LoadingState } from '../states.tsx';
import type { Figure } from './layout.ts';
import { LazyMapPlot, LazyPlot } from './lazy-plots.ts';

const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: false, showTips: false };

export interface ChartPoint {
  trace: number;
  /** The point's place in its trace; in a heat map, its row and column. */
  index: number | number[];
  /** In a Sankey, whether `index` counts its links and not its nodes. */
  isLink?: boolean;
}

function useSize(element: HTMLElement | null): { width: number; height: number } | undefined {
  const [size, setSize] = useState<{ width: number; height: number }>();
  useEffect(() => {
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

interface ChartProps {
  label: string;
  figure: Figure;
  onPick?: (point: ChartPoint) => void;
}

/** Fills its parent, and is drawn again only when the figure's content or its size changes. */
export function Chart({ label, figure, onPick }: ChartProps) {
  const [frame, setFrame] = useState<HTMLElement | null>(null);
  const size = useSize(frame);
  // Plotly writes into what it is given, so it gets a copy.
  const content = JSON.stringify({ data: figure.data, layout: { ...figure.layout, ...size } });
  const { data, layout } = useMemo(() => JSON.parse(content) as Figure, [content]);
  const Plot = layout.geo ? LazyMapPlot : LazyPlot;
  const pick = ({ points: [point] }: PlotMouseEvent): void => {
    if (point) onPick?.({ trace: point.curveNumber, index: point.pointNumber, isLink: 'source' in point });
  };
  return (
    <div ref={setFrame} className="chart" role="img" aria-label={label} data-pickable={onPick ? true : undefined}>
      <Suspense fallback={<LoadingState />}>
        {size && size.width > 0 && <Plot data={data} layout={layout} config={CONFIG} onClick={pick} />}
      </Suspense>
    </div>
  );
}
