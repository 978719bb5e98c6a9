import { axis, baseLayout, CHART_COLOURS } from '../../../presentation/chart/index.ts';
import { loadPlotly } from './use-plot.ts';

/** Draws a small chart out of sight. Plotly's first takes twice as long as its next, which is best spent while a window waits anyway. */
export async function rehearseChart(): Promise<void> {
  const { Plotly } = await loadPlotly();
  const colours = CHART_COLOURS.light;
  const points = { x: ['a', 'b'], y: [1, 2] };
  const stage = document.body.appendChild(document.createElement('div'));
  stage.style.cssText = 'position: fixed; visibility: hidden';
  try {
    await Plotly.newPlot(
      stage,
      [
        { type: 'bar', ...points },
        { type: 'scatter', ...points },
      ],
      {
        ...baseLayout(colours),
        showlegend: true,
        xaxis: axis('', colours),
        yaxis: axis('y', colours),
        width: 200,
        height: 200,
      },
      { displayModeBar: false },
    );
  } finally {
    Plotly.purge(stage);
    stage.remove();
  }
}
