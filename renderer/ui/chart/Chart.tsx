import type { PlotMouseEvent } from 'plotly.js';
import { useEffect, useMemo, useState } from 'react';
import type { ChartPoint } from '../../../presentation/chart/index.ts';
import type { Figure } from '../../../presentation/chart/layout.ts';
import { LoadingState } from '../states.tsx';
import { useInTurn } from '../turns.ts';
import { usePlot } from './use-plot.ts';

const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: false, showTips: false };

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
  const { Plot } = usePlot(figure.layout.geo !== undefined);
  // Plotly writes into what it is given, so it gets a copy.
  const content = useInTurn(
    Plot && size?.width ? JSON.stringify({ data: figure.data, layout: { ...figure.layout, ...size } }) : '',
  );
  const drawn = useMemo(() => (content ? (JSON.parse(content) as Figure) : undefined), [content]);
  const pick = ({ points: [point] }: PlotMouseEvent): void => {
    if (point) onPick?.({ trace: point.curveNumber, index: point.pointNumber, isLink: 'source' in point });
  };
  return (
    <div ref={setFrame} className="chart" role="img" aria-label={label} data-pickable={onPick ? true : undefined}>
      {Plot && drawn ? <Plot {...drawn} config={CONFIG} onClick={pick} /> : size?.width !== 0 && <LoadingState />}
    </div>
  );
}
