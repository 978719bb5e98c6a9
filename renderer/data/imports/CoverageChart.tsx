import { Button, HTMLSelect, SegmentedControl } from '@blueprintjs/core';
import { useState, type CSSProperties } from 'react';
import { useTranslation } from 'react-i18next';
import type { ImportCoverage } from '../../../contract/data/imports/index.ts';
import { FLOWS } from '../../../contract/trade/fields.ts';
import { FIELD_LABELS, FLOW_LABELS, keyLabel } from '../../../contract/trade/labels.ts';
import { byPeriod, monthsOfAll, yearOf } from '../../../contract/trade/periods.ts';
import { useCall, type Input } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Panel } from '../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import './coverage.css';

const FIRST_ROWS = 25;
const SIDES = ['reporter', 'partner'] as const;
const STATES = ['records', 'yearly', 'zero', 'gap'] as const;

type Row = ImportCoverage['rows'][number];

function yearsOf({ months, rows }: ImportCoverage): string[] {
  const named = [...months, ...rows.flatMap(({ years }) => monthsOfAll(Object.keys(years)))].map(yearOf);
  if (named.length === 0) return [];
  const first = named.reduce((a, b) => Math.min(a, b));
  const last = named.reduce((a, b) => Math.max(a, b));
  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
}

interface YearProps {
  row: Row;
  year: string;
  placeOf: Map<string, number>;
  most: number;
}

function Year({ row, year, placeOf, most }: YearProps) {
  const { t } = useTranslation();
  const longer = Object.entries(row.years)
    .sort(([a], [b]) => byPeriod(a, b))
    .map(([period, count]) => ({
      period,
      count,
      held: monthsOfAll([period]).filter((month) => month.startsWith(year)),
    }))
    .filter(({ held }) => held.length > 0);
  const months = monthsOfAll([year])
    .map((month) => ({ month, records: row.records[placeOf.get(month) ?? -1] ?? null }))
    .filter(({ month, records }) => records !== null || !longer.some(({ held }) => held.includes(month)));
  const columnsOf = (held: string[]): string => `${Number(held[0]?.slice(5))} / span ${held.length}`;
  return (
    <td>
      <div className="coverage-year">
        {months.map(({ month, records }) => (
          <i
            key={month}
            data-state={records === null ? 'gap' : records === 0 ? 'zero' : 'records'}
            style={
              {
                '--weight': Math.log1p(records ?? 0) / Math.log1p(most),
                gridColumn: columnsOf([month]),
              } as CSSProperties
            }
            title={`${month}: ${records === null ? t('imports.coverage.gap') : t('common.records', { count: records })}`}
          />
        ))}
        {longer.map(({ period, count, held }) => (
          <i
            key={period}
            data-state="yearly"
            style={{ gridColumn: columnsOf(held) }}
            title={`${period}: ${t('common.records', { count })}`}
          />
        ))}
      </div>
    </td>
  );
}

function Matrix({ coverage, side }: { coverage: ImportCoverage; side: (typeof SIDES)[number] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [showsAll, setShowsAll] = useState(false);
  const years = yearsOf(coverage);
  const placeOf = new Map(coverage.months.map((month, index) => [month, index]));
  const most = coverage.rows.flatMap(({ records }) => records).reduce<number>((a, b) => Math.max(a, b ?? 0), 1);
  if (coverage.rows.length === 0) return <p className="state muted">{t('imports.coverage.empty')}</p>;
  return (
    <div className="coverage">
      <table>
        <thead>
          <tr>
            <th>{FIELD_LABELS[side][locale]}</th>
            {years.map((year) => (
              <th key={year}>{year}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {coverage.rows.slice(0, showsAll ? undefined : FIRST_ROWS).map((row) => (
            <tr key={row.country}>
              <th scope="row" className="ellipsis">
                {keyLabel(side, row.country, locale)}
              </th>
              {years.map((year) => (
                <Year key={year} row={row} year={year} placeOf={placeOf} most={most} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {!showsAll && coverage.rows.length > FIRST_ROWS && (
        <Button
          variant="minimal"
          size="small"
          text={t('imports.coverage.showAll', { countries: coverage.rows.length })}
          onClick={() => setShowsAll(true)}
        />
      )}
    </div>
  );
}

/** Countries down, months across: where there are records, true zeros and gaps. */
export function CoverageChart() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [input, setInput] = useState<Input<'importCoverage'>>({ by: 'reporter' });
  const datasets = useCall('importDatasets', {}).data ?? [];
  const { data, dataInput, failure, refetch, isStale } = useCall('importCoverage', input, { quiet: true });
  return (
    <Panel
      title={t('imports.coverage.title')}
      hint={t('imports.coverage.hint')}
      busy={isStale}
      actions={
        <>
          <HTMLSelect
            minimal
            aria-label={FIELD_LABELS.dataset[locale]}
            iconName="caret-down"
            value={input.dataset ?? ''}
            options={[{ value: '', label: t('imports.coverage.allDatasets') }, ...datasets.map(({ name }) => name)]}
            onChange={(event) => setInput({ ...input, dataset: event.target.value || undefined })}
          />
          <HTMLSelect
            minimal
            aria-label={FIELD_LABELS.flow[locale]}
            iconName="caret-down"
            value={input.flow ?? ''}
            options={[
              { value: '', label: t('imports.coverage.bothFlows') },
              ...FLOWS.map((value) => ({ value, label: FLOW_LABELS[value][locale] })),
            ]}
            onChange={(event) => setInput({ ...input, flow: FLOWS.find((flow) => flow === event.target.value) })}
          />
          <SegmentedControl
            size="small"
            value={input.by}
            options={SIDES.map((value) => ({ value, label: FIELD_LABELS[value][locale] }))}
            onValueChange={(value) => setInput({ ...input, by: SIDES.find((side) => side === value) })}
          />
        </>
      }
      footer={
        <div className="coverage-legend">
          {STATES.map((state) => (
            <span key={state}>
              <i data-state={state} />
              {t(`imports.coverage.${state}`)}
            </span>
          ))}
        </div>
      }
    >
      {failure ? (
        <FailedState failure={failure} onRetry={refetch} />
      ) : data ? (
        <Matrix coverage={data} side={dataInput?.by ?? 'reporter'} />
      ) : (
        <LoadingState />
      )}
    </Panel>
  );
}
