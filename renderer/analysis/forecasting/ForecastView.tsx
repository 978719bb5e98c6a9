import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { BackTest, Forecast, Observation, Point } from '../../../contract/analysis/forecasting/index.ts';
import { formatNumber, formatPercent, formatPrice, MISSING } from '../../client/format.ts';
import { copyCells } from '../../ui/grid/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { FigurePanel, type Subject } from './FigurePanel.tsx';
import { fanFigure } from './figures.ts';

function NumberTable({ label, header, rows }: { label: string; header: string[]; rows: string[][] }) {
  const alignment = (column: number): string | undefined => (column > 0 ? 'number' : undefined);
  return (
    <div className="plain-table-scroll" role="group" aria-label={label} tabIndex={0}>
      <table className="plain-table">
        <thead>
          <tr>
            {header.map((name, column) => (
              <th key={name} className={alignment(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr key={cells[0]}>
              {cells.map((cell, column) => (
                <td key={column} className={alignment(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Figures({ points, staffFigures, unit }: { points: Point[]; staffFigures: Observation[]; unit: string }) {
  const { t } = useTranslation();
  const own = new Map(staffFigures.map(({ month, value }) => [month, formatPrice(value)]));
  const hasOwn = points.some(({ month }) => own.has(month));
  const levels = [80, 95] as const;
  const header = [
    t('forecasts.month'),
    t('forecasts.forecast'),
    ...levels.map((level) => t('forecasts.interval', { level })),
  ];
  const rows = points.map((point) => [
    point.month,
    formatPrice(point.value),
    ...levels.map((level) => `${formatPrice(point[`lo${level}`])} – ${formatPrice(point[`hi${level}`])}`),
    ...(hasOwn ? [own.get(point.month) ?? MISSING] : []),
  ]);
  function copy(): void {
    const bounds = levels.flatMap((level) => [t('forecasts.lower', { level }), t('forecasts.upper', { level })]);
    const lines = [
      [...header.slice(0, 2), ...bounds],
      ...points.map(({ month, value, lo80, hi80, lo95, hi95 }) => [month, value, lo80, hi80, lo95, hi95]),
    ];
    copyCells(lines);
  }
  return (
    <Panel
      title={t('forecasts.byMonth')}
      hint={unit}
      actions={<Button variant="minimal" size="small" icon="duplicate" text={t('form.copy')} onClick={copy} />}
    >
      <NumberTable
        label={t('forecasts.byMonth')}
        header={[...header, ...(hasOwn ? [t('forecasts.staffFigure')] : [])]}
        rows={rows}
      />
    </Panel>
  );
}

function BackTestPanel({ backTest: { overall, byDistance } }: { backTest: BackTest }) {
  const { t } = useTranslation();
  const rows = [{ ...overall, ahead: t('forecasts.allDistances') }, ...byDistance].map(
    ({ ahead, error, naiveError, forecasts }) => [
      String(ahead),
      formatPercent(error / 100),
      formatPercent(naiveError / 100),
      formatNumber(forecasts),
    ],
  );
  return (
    <Panel
      title={t('forecasts.backTest')}
      hint={overall.error < overall.naiveError ? t('forecasts.beatsNaive') : t('forecasts.noBetter')}
      footer={t('forecasts.backTestExplained')}
    >
      <NumberTable
        label={t('forecasts.backTest')}
        header={[t('forecasts.ahead'), t('forecasts.methodError'), t('forecasts.naiveError'), t('forecasts.trials')]}
        rows={rows}
      />
    </Panel>
  );
}

interface ForecastViewProps extends Subject {
  forecast: Forecast;
  staffFigures?: Observation[];
  /** Further panels, after the fan. */
  children?: ReactNode;
}

export function ForecastView({ forecast, staffFigures = [], children, ...subject }: ForecastViewProps) {
  const { t } = useTranslation();
  const footer = t('forecasts.method', { months: forecast.history.length, last: forecast.history.at(-1)?.month });
  return (
    <div className="forecast">
      <FigurePanel
        {...subject}
        title={t('forecasts.fan')}
        footer={footer}
        draw={(pen) => fanFigure(forecast, staffFigures, pen)}
      />
      {children}
      <Figures points={forecast.points} staffFigures={staffFigures} unit={subject.unit} />
      <BackTestPanel backTest={forecast.backTest} />
    </div>
  );
}
