import type { Figure } from '../../chart/index.ts';
import { drawFreely, drawStages } from './diagrams.ts';

/** As SVG. Plotly needs a window, so the charts that Office lacks are drawn here from the same figure. */
export async function pictureOf(figure: Figure): Promise<string> {
  if (figure.layout.geo) return (await import('./map.ts')).drawMap(figure);
  return figure.data[0]?.type === 'sankey' ? drawStages(figure) : drawFreely(figure);
}
