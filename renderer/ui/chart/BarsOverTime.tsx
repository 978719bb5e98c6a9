import { useLocale } from '../../client/i18n.ts';
import { useTheme } from '../../client/theme.ts';
import { formatNumber } from '../../client/format.ts';
import { Chart } from './Chart.tsx';
import { CHART_COLOURS } from '../../../presentation/chart/colours.ts';
import { amountTicks, axis, baseLayout } from '../../../presentation/chart/layout.ts';

interface BarsOverTimeProps {
  label: string;
  timeLabel: string;
  /** Each key is a day, a month or a longer period. */
  bars: { key: string; amount: number | null }[];
}

/** One plain series, outside the analysis views. */
export function BarsOverTime({ label, timeLabel, bars }: BarsOverTimeProps) {
  const locale = useLocale();
  const colours = CHART_COLOURS[useTheme()];
  const amounts = bars.map(({ amount }) => amount);
  const hovertext = bars.map(({ key, amount }) => `${key}: ${formatNumber(amount)}`);
  const isDated = bars.every(({ key }) => /^\d{4}(-\d\d){1,2}$/.test(key));
  const tickformat = bars[0]?.key.length === 7 ? '%Y-%m' : '%m-%d';
  const figure = {
    data: [
      {
        type: 'bar' as const,
        x: bars.map(({ key }) => (isDated ? `${key}-01`.slice(0, 10) : key)),
        y: amounts,
        hovertext,
        hoverinfo: 'text' as const,
        marker: { color: colours.primary },
      },
    ],
    layout: {
      ...baseLayout(colours),
      xaxis: axis(timeLabel, colours, {
        ...(isDated ? { type: 'date', tickformat } : { type: 'category' }),
        showgrid: false,
      }),
      yaxis: axis(label, colours, amountTicks(amounts, locale)),
    },
  };
  return <Chart label={label} figure={figure} />;
}
