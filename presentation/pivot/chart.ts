import type { Grouping } from '../../contract/trade/field-refs.ts';
import { isOneOf, PERIOD_FIELDS } from '../../contract/trade/fields.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import { OTHER_KEYS, SUMMED_MEASURES } from '../../contract/trade/pivot.ts';
import { amountTicks, axis, coloursOf, hoverText, plain, seriesName, shortened } from '../chart/index.ts';
import type { Drawing, Pen } from '../panels/index.ts';
import { linesAmong, type Cells } from './cells.ts';
import { exactText, isRatio } from './figures.ts';
import type { Sheet, SheetRow } from './sheet.ts';

const MAX_SERIES = 8;
const MAX_POINTS = 120;
const MAX_BARS = 30;
const LABELS = 12;

const nameOf = ({ names }: SheetRow): string => names.filter(Boolean).join(' · ');
const isTime = (fields: Grouping[]): boolean => isOneOf(PERIOD_FIELDS, fields.at(-1) ?? '');

/** Totals would dwarf their parts, so they are drawn only when nothing finer is selected. */
function finest<Line extends SheetRow>(lines: Line[]): Line[] {
  const depth = lines.reduce((most, { path }) => Math.max(most, path.length), 0);
  return lines.filter(({ path }) => path.length === depth);
}

/** One value of some cells: along time where an axis has it, and else along the longer of the two. */
export function drawCells(sheet: Sheet, cells: Cells, pen: Pen): Drawing | string {
  const { t, locale, colours } = pen;
  const { down, across } = sheet.layout;
  const allRows = sheet.rows.map((row, index) => ({ ...row, index }));
  const allColumns = sheet.columns.filter(({ valueIndex }) => valueIndex === cells.valueIndex);
  const [rows, columns] = [finest(linesAmong(allRows, cells.rows)), finest(linesAmong(allColumns, cells.columns))];
  const [first] = columns;
  if (!first) return t('pivot.nothingToDraw');
  const runsAcross = columns.length > 1 && (isTime(across) || (!isTime(down) && columns.length > rows.length));
  const fields = runsAcross ? across : down;
  const [allPoints, allSeries]: [SheetRow[], SheetRow[]] = runsAcross ? [columns, rows] : [rows, columns];
  const points = isTime(fields) ? allPoints.slice(-MAX_POINTS) : allPoints.slice(0, MAX_BARS);
  const skipped = isTime(fields) ? allPoints.length - points.length : 0;
  const series = allSeries.slice(0, MAX_SERIES);
  const spotAt = (line: number, point: number) =>
    runsAcross
      ? { row: rows[line], column: columns[skipped + point] }
      : { row: rows[skipped + point], column: columns[line] };
  const values = series.map((_, line) =>
    points.map((_point, point) => {
      const { row, column } = spotAt(line, point);
      const figure = row && column && sheet.figureAt(row.index, column);
      return typeof figure === 'number' ? figure : null;
    }),
  );
  if (values.flat().every((value) => value === null)) return t('pivot.nothingToDraw');

  const asLines =
    isTime(fields) && points.length > 2 && (series.length > 1 || !isOneOf(SUMMED_MEASURES, first.value.measure));
  const palette = coloursOf(series.map(({ path }) => path.join('\n')));
  const stride = Math.ceil(points.length / (isTime(fields) ? LABELS : MAX_BARS));
  const labelled = points.flatMap((point, index) => (index % stride === 0 ? [{ point, index }] : []));
  const isCut = series.length < allSeries.length || points.length < allPoints.length;
  return {
    data: series.map((line, index) => {
      const color =
        series.length === 1
          ? colours.primary
          : line.path.includes(OTHER_KEYS)
            ? colours.notStated
            : palette.get(line.path.join('\n'));
      const shared = {
        ...seriesName(nameOf(line), 32),
        x: points.map((_, point) => point),
        y: values[index],
        marker: { color },
        hoverinfo: 'text',
        hovertext: points.map((point, at) =>
          hoverText(
            [nameOf(line), nameOf(point)].filter(Boolean).join(' · '),
            `${first.title}: ${exactText(values[index]?.[at], first.value, t('views.new'))}`,
          ),
        ),
      } as const;
      return asLines
        ? { ...shared, type: 'scatter', mode: 'lines+markers', line: { color, width: 2 } }
        : { ...shared, type: 'bar' };
    }),
    layout: {
      showlegend: series.length > 1,
      bargap: 0.25,
      xaxis: axis(fields.map((field) => fieldLabel(field, locale)).join(' · '), colours, {
        categoryarray: points.map(nameOf),
        tickvals: labelled.map(({ index }) => index),
        ticktext: labelled.map(({ point }) => plain(shortened(nameOf(point), 20))),
        range: points.length < 4 ? [points.length / 2 - 2.5, points.length / 2 + 1.5] : [-0.6, points.length - 0.4],
        showgrid: false,
        zeroline: false,
      }),
      yaxis: axis(
        first.title,
        colours,
        isRatio(first.value) ? { tickformat: '.0%' } : amountTicks(values.flat(), locale),
      ),
    },
    groupAt({ trace, index }) {
      const { row, column } = spotAt(trace, Number(index));
      if (!row || !column) return undefined;
      const keys = [...row.path, ...column.path].filter((key) => key !== OTHER_KEYS);
      const by = [...down.slice(0, row.path.length), ...across.slice(0, column.path.length)];
      return keys.length === by.length ? { by, keys } : undefined;
    },
    remark: isCut ? t('pivot.drawnInPart', { series: series.length, points: points.length }) : undefined,
  };
}
