import { baseLayout, CHART_COLOURS, plain, shortened, type Figure } from '../../../presentation/chart/index.ts';
import { axesOf, isAcross } from '../../../presentation/chart/traces.ts';
import { host } from '../../client/host/index.ts';
import { safeFileName } from '../file-name.ts';
import { loadPlotly } from './use-plot.ts';

export const PICTURE_FORMATS = ['png', 'svg'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

/** A picture leaves the app, so it says what it shows and where that comes from. */
export interface Captioned {
  figure: Figure;
  title: string;
  /** Under the title. */
  head: string[];
  foot: string[];
}

const [WIDTH, CHART_HEIGHT, MARGIN] = [1100, 500, 24];
const FONT = "system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
const COLOURS = CHART_COLOURS.light;

/** A figure on white, as the `data:` address of an SVG. */
export async function chartImage(
  { data, layout }: Figure,
  size: { width: number; height: number },
  points = 13,
): Promise<string> {
  const { Plotly } = await loadPlotly(layout.geo !== undefined);
  const base = baseLayout(COLOURS);
  // Plotly writes into what it is given.
  const figure = structuredClone({
    data,
    layout: { ...base, font: { ...base.font, family: FONT, size: points }, ...layout },
  });
  // There is room for the names that a panel cuts short.
  const { categories, names } = axesOf(figure);
  if (categories && isAcross(figure)) categories.ticktext = names.map((name) => plain(shortened(name, 60)));
  return Plotly.toImage(figure, { format: 'svg', ...size });
}

function linesOf(text: string, font: string): string[] {
  const ruler = new OffscreenCanvas(1, 1).getContext('2d');
  if (!ruler) return [text];
  ruler.font = font;
  const lines: string[] = [];
  let line = '';
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)) {
    if (isWordLike && line && ruler.measureText(line + segment).width > WIDTH - 3 * MARGIN) {
      lines.push(line);
      line = '';
    }
    line += segment;
  }
  return line ? [...lines, line] : lines;
}

async function svgOf({ figure, title, head, foot }: Captioned): Promise<string> {
  let y = MARGIN - 8;
  const write = (texts: string[], size: number, weight: number, colour: string): string[] =>
    texts
      .flatMap((text) => linesOf(text, `${weight} ${size}px ${FONT}`))
      .map(
        (line) =>
          `<text x="${MARGIN}" y="${(y += size * 1.4)}" font-size="${size}" font-weight="${weight}" fill="${colour}">${plain(line.replace(/\p{Cc}/gu, ' '))}</text>`,
      );
  const above = [...write([title], 20, 700, COLOURS.text), ...write(head, 13, 400, COLOURS.muted)];
  const image = await chartImage(figure, { width: WIDTH - MARGIN, height: CHART_HEIGHT });
  const chart = `<g transform="translate(${MARGIN / 2} ${(y += 16)})">${decodeURIComponent(image.slice(image.indexOf(',') + 1))}</g>`;
  y += CHART_HEIGHT;
  const below = write(foot, 12, 400, COLOURS.muted);
  const size = `width="${WIDTH}" height="${Math.ceil(y + MARGIN - 6)}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FONT}"><rect ${size} fill="${COLOURS.surface}"/>${[...above, chart, ...below].join('')}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;
}

async function pngOf(picture: Captioned): Promise<string> {
  const image = Object.assign(new Image(), { src: await svgOf(picture) });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width * 2, height: image.height * 2 });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

export async function saveChart(picture: Captioned, format: PictureFormat, name: string): Promise<void> {
  await host.saveFile(await (format === 'png' ? pngOf(picture) : svgOf(picture)), `${safeFileName(name)}.${format}`);
}

export const copyChart = (picture: Captioned): Promise<void> => host.copyPicture(pngOf(picture));
