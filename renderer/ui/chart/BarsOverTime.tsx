import { useLocale } from '../../app/i18n.ts';
import { useTheme } from '../../app/theme.ts';
import { formatNumber } from '../format.ts';
import { Chart } from './Chart.tsx';
import { CHART_COLOURS } from './colours.ts';
import { amountTicks, axis, baseLayout } from './layout.ts';

interface BarsOverTimeProps {
  label: string;
  timeLabel: string;
  /** Each key is a day, a month or a year. */
  bars: { key: string; amount: number | null }[];
}

/** One plain series, outside the analysis views. */
export function BarsOverTime({ label, timeLabel, bars }: BarsOverTimeProps) {
  const locale = useLocale();
  const colours = CHART_COLOURS[useTheme()];
  const amounts = bars.map(({ amount }) => amount);
  const hovertext = bars.map(({ key, amount }) => `${key}: ${formatNumber(amount)}`);
  const tickformat = ['%Y', '%Y-%m', '%m-%d'][(bars[0]?.key.split('-').length ?? 1) - 1];
  const figure = {
    data: [
      {
        type: 'bar' as const,
        x: bars.map(({ key }) => `${key}-01-01`.slice(0, 10)),
        y: amounts,
        hovertext,
        hoverinfo: 'text' as const,
        marker: { color: colours.primary },
      },
    ],
    layout: {
      ...baseLayout(colours),
      xaxis: axis(timeLabel, colours, { type: 'date', tickformat, showgrid: false }),
      yaxis: axis(label, colours, amountTicks(amounts, locale)),
    },
  };
  return <Chart label={label} figure={figure} />;
}
