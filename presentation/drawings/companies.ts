import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { TimeDimension } from '../../contract/trade/fields.ts';
import type { Amount } from '../../contract/trade/figures.ts';
import { amountTicks, axis, coloursOf, hoverText, seriesName } from '../chart/index.ts';
import { metricOf, timeAxis, type Answer, type Drawing, type Pen } from '../panels/index.ts';

/** One line for each company. The answer is grouped by company and time. */
export function drawCompanies(answer: Answer, amount: Amount, pen: Pen): Drawing {
  const { locale, colours } = pen;
  const grain = answer.query.by?.[1] as TimeDimension;
  const metric = metricOf(amount, answer, locale);
  const { rows } = answer.result;
  const steps = timeSteps(
    pen.selection,
    grain,
    rows.map(({ keys }) => keys[1] ?? ''),
  );
  const byCompany = Map.groupBy(rows, ({ keys }) => keys[0] ?? '');
  const colourOf = coloursOf([...byCompany.keys()]);
  const series = [...byCompany].map(([name, own]) => ({
    name,
    values: steps.map(({ key, covered }) => {
      const row = own.find(({ keys }) => keys[1] === key);
      return row ? metric.read(row.figures) : covered ? 0 : null;
    }),
  }));
  return {
    data: series.map(({ name, values }) => ({
      type: 'scatter',
      mode: 'lines+markers',
      ...seriesName(name, 32),
      x: steps.map(({ key }) => key),
      y: values,
      line: { color: colourOf.get(name), width: 2 },
      marker: { size: 4 },
      hovertext: steps.map(({ key }, index) =>
        hoverText(name, key, `${metric.title}: ${metric.format(values[index])}`),
      ),
      hoverinfo: 'text',
    })),
    layout: {
      showlegend: true,
      xaxis: timeAxis(steps, grain, pen),
      yaxis: axis(
        metric.title,
        colours,
        amountTicks(
          series.flatMap(({ values }) => values),
          locale,
        ),
      ),
    },
    groupAt: ({ index }) => ({ by: [grain], keys: [steps[Number(index)]?.key ?? null] }),
  };
}
