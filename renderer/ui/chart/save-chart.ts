import { host } from '../../client/host/index.ts';
import { safeFileName } from '../file-name.ts';
import type { Figure } from '../../../presentation/chart/layout.ts';
import { plain, shortened } from '../../../presentation/chart/text.ts';
import { loadPlotly } from './use-plot.ts';

export const PICTURE_FORMATS = ['png', 'svg'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

const SIZE = { width: 1100, height: 620 };

/** A picture leaves the app, so it carries its title and a caption that says what it shows. */
export async function saveChart(figure: Figure, format: PictureFormat, title: string, caption: string): Promise<void> {
  const { Plotly } = await loadPlotly();
  const layout: Figure['layout'] = {
    ...figure.layout,
    margin: { l: 24, r: 24, t: 100, b: 24 },
    title: {
      text: `<b>${plain(title)}</b>`,
      subtitle: { text: plain(shortened(caption, 170)) },
      font: { size: 16 },
      x: 0.02,
      y: 0.95,
    },
  };
  const url = await Plotly.toImage({ data: figure.data, layout }, { format, ...SIZE, scale: format === 'png' ? 2 : 1 });
  await host.saveFile(url, `${safeFileName(title)}.${format}`);
}
