import { Icon } from '@blueprintjs/core';
import { Fragment, type ReactNode } from 'react';
import { MEASURE_KINDS } from '../../../contract/analysis/indicators/present.ts';
import { coverageOfFigure, rankingAmount, shareOf } from '../../../contract/trade/figures.ts';
import type { Filter, Group } from '../../../contract/trade/query.ts';
import { furtherColumns, furtherText, type GroupsAnswer } from '../../../presentation/drawings/groups-table.ts';
import { amountsOf, fieldMetricsOf, metricOf } from '../../../presentation/panels/index.ts';
import { useViewAddress } from '../../client/filter/index.ts';
import { formatNumber, formatPercent } from '../../client/format.ts';
import { AppLink } from '../../client/navigation.tsx';
import { GrowthMark, LowCoverageMark, MixedMark, useScope } from '../panels/index.ts';

interface FiguresTableProps {
  label: string;
  /** Of the first column. */
  heading: string;
  answer: GroupsAnswer;
  nameOf: (row: Group) => ReactNode;
  /** Selects a row's records. */
  filterOf: (row: Group) => Filter;
  othersName: string;
}

/** A short grouping whose names are controls, with each row's figures and the way to its records. */
export function FiguresTable({ label, heading, answer, nameOf, filterOf, othersName }: FiguresTableProps) {
  const { t, locale, fields } = useScope();
  const addressOf = useViewAddress();
  const { rows, others, total, totalChange, othersChange } = answer.result;
  const ranked = metricOf(rankingAmount(total), answer, locale);
  const compared = furtherColumns(answer, ranked, MEASURE_KINDS[rankingAmount(total)], { t, locale });
  const amounts = amountsOf(total, false).flatMap((name) => (name === 'records' ? [] : metricOf(name, answer, locale)));
  // The share and the comparison stand beside the amount that they are of.
  const split = amounts.findIndex(({ name }) => name === ranked.name) + 1 || amounts.length;
  const [leading, further] = [amounts.slice(0, split), amounts.slice(split)];
  const price = total.price === null ? undefined : metricOf('price', answer, locale);
  const added = fieldMetricsOf(answer.query.measures, fields, locale, total);
  const headers = [
    ...added.flatMap(({ title }) => [title, t('views.coverage')]),
    ...leading.map(({ title }) => title),
    t('views.share'),
    ...compared.map(({ header }) => header),
    ...further.map(({ title }) => title),
    ...(price ? [price.title, t('views.coverage')] : []),
    t('views.metrics.records'),
  ];

  const amountCells = (metrics: typeof amounts, figures: Group['figures']) =>
    metrics.map((metric) => (
      <td
        key={metric.name}
        className="number"
        title={metric.format(metric.read(figures))}
        data-figure={metric.read(figures)}
      >
        {metric.isWeak(figures) && <LowCoverageMark />}
        {metric.brief(metric.read(figures))}
      </td>
    ));

  const line = (
    name: ReactNode,
    { keys, figures, change }: Partial<Group> & Pick<Group, 'figures'>,
    filter?: Filter,
  ) => (
    <tr key={JSON.stringify(keys)}>
      <th scope="row">{name}</th>
      {added.map(({ name: ref, read, format, brief, isWeak }) => (
        <Fragment key={ref}>
          <td className="number" title={format(read(figures))} data-figure={read(figures)}>
            {isWeak(figures) && <LowCoverageMark />}
            {figures.measures?.[ref]?.mixed ? <MixedMark /> : brief(read(figures))}
          </td>
          <td className="number">{formatPercent(coverageOfFigure(figures, ref))}</td>
        </Fragment>
      ))}
      {amountCells(leading, figures)}
      <td className="number" data-figure={shareOf(figures, total)}>
        {formatPercent(shareOf(figures, total))}
      </td>
      {compared.map(({ id, kind, read }) => {
        const value = read({ change });
        return (
          <td key={id} className="number">
            {kind === 'growth' || value === 'new'
              ? change && <GrowthMark growth={value} />
              : furtherText(value, kind, ranked.brief)}
          </td>
        );
      })}
      {amountCells(further, figures)}
      {price && (
        <>
          <td className="number" data-figure={figures.price}>
            {price.isWeak(figures) && <LowCoverageMark />}
            {price.format(figures.price)}
          </td>
          <td className="number">{formatPercent(figures.priceCoverage)}</td>
        </>
      )}
      <td className="number">
        {filter ? (
          <AppLink className="records-link" to={addressOf('records', { filter })} title={t('views.showRecords')}>
            {formatNumber(figures.records)}
            <Icon icon="th" size={12} />
          </AppLink>
        ) : (
          <span className="records-link">{formatNumber(figures.records)}</span>
        )}
      </td>
    </tr>
  );
  return (
    <div className="plain-table-scroll">
      <table className="plain-table figures-table" aria-label={label}>
        <thead>
          <tr>
            <th>{heading}</th>
            {headers.map((header, place) => (
              <th key={place} className="number">
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => line(nameOf(row), row, filterOf(row)))}
          {others && line(<span className="muted">{othersName}</span>, { figures: others, change: othersChange })}
        </tbody>
        <tfoot>{line(t('views.total'), { figures: total, change: totalChange }, answer.query.filter ?? {})}</tfoot>
      </table>
    </div>
  );
}
