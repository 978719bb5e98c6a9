import type { Headline } from '../../contract/analysis/boards/index.ts';
import { MEASURE_KINDS } from '../../contract/analysis/indicators/present.ts';
import { growth, soleQuantity } from '../../contract/trade/figures.ts';
import type { Figures, QueryInput } from '../../contract/trade/query.ts';
import {
  askQuery,
  definePanel,
  metricOf,
  NO_TABLE,
  type Answer,
  type MetricName,
  type ViewScope,
} from '../panels/index.ts';
import { formatGrowth, formatPeriods } from '../words/format.ts';

export const HEADLINE_QUERY: QueryInput = { compare: 'previousYear', measures: ['partners', 'companies'] };

/** Weight, unless the records state only a quantity. */
export const headlineMetrics = (total: Figures): MetricName[] => [
  'valueUsd',
  total.weightKg === null && soleQuantity(total) ? 'quantity' : 'weightKg',
  'price',
  'records',
];

function headlineOf(name: MetricName, answer: Answer, { t, locale }: ViewScope): Headline {
  const { total, totalChange } = answer.result;
  const metric = metricOf(name, answer, locale);
  const change = growth(totalChange, name);
  const periods = formatPeriods(totalChange?.periods ?? []);
  const value = metric.read(total);
  const remarks = [
    change !== null && `${formatGrowth(change, t('views.new'))} ${t('views.changeIn', { periods })}`,
    value === null ? t('views.notInData') : metric.coverage(total),
  ];
  return { label: metric.title, kind: MEASURE_KINDS[name], value, remarks: remarks.filter((text) => text !== false) };
}

/** The selection's totals, each with its change on the year before. */
export const headlinePanel = definePanel({
  id: 'headline',
  title: ({ t }) => t('views.headline'),
  ask: (asking) => askQuery(asking, HEADLINE_QUERY),
  table: (answer, scope) => ({
    facts: headlineMetrics(answer.result.total).map((name) => headlineOf(name, answer, scope)),
    table: NO_TABLE,
  }),
  look: 'headline',
});
