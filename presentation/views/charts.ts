import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import type { FieldRef, Grouping } from '../../contract/trade/field-refs.ts';
import type { Grain } from '../../contract/trade/fields.ts';
import type { Amount } from '../../contract/trade/figures.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { Measure, QueryInput } from '../../contract/trade/query.ts';
import { drawOverTime, SERIES } from '../drawings/over-time.ts';
import { drawFigureRanking, drawRanking, leadersOf } from '../drawings/ranking.ts';
import { drawTrend, type Trend } from '../drawings/trend.ts';
import { exactField, withValues } from '../filter/edit.ts';
import { parseSort, type ColumnSort } from '../filter/sort.ts';
import {
  amountOption,
  askHistory,
  askQuery,
  choiceOption,
  type History,
  canHavePrice,
  definePanel,
  fieldMetricsOf,
  fiscalGrainOption,
  grainOption,
  measuresOption,
  type Answer,
  type Asking,
  type Option,
  type PanelDeclaration,
} from '../panels/index.ts';
import { drawRunning } from '../drawings/running.ts';

/** More than there are countries, so that a map is whole. */
const RANKED = 300;

export const trendGrain = fiscalGrainOption(96);
const stackedGrain = grainOption(30);

export function trendQuery(grain: Grain): QueryInput {
  return { by: [grain], compare: 'previousYear', sort: { by: 'key', direction: 'asc' } };
}

/** A step with no records has no row, and so nothing that tells its year before. The history then does. */
async function askTrend(asking: Asking, grain: Grain): Promise<Trend> {
  const answer = await askQuery(asking, trendQuery(grain));
  const keys = new Set(answer.result.rows.map((row) => row.keys[0]));
  const steps = timeSteps(asking.selection, grain, [], asking.filter.fiscalStart);
  const hasEmptyStep = steps.some(({ key, covered, partial }) => covered && !partial && !keys.has(key));
  return hasEmptyStep ? { ...answer, history: await askHistory(asking, grain) } : answer;
}

const labelsOf = (field: Grouping): Measure[] => (field.startsWith('hs') ? ['label'] : []);

/** The largest groups by the chosen amount. */
export function rankedBy(field: Grouping, amount: Amount): QueryInput {
  return { by: [field], measures: labelsOf(field), sort: { by: amount, direction: 'desc' }, top: RANKED };
}

export const askRanking = (
  asking: Asking & { amount: Amount },
  field: Grouping,
  more: QueryInput = {},
): Promise<Answer> => askQuery(asking, { ...rankedBy(field, asking.amount), ...more });

/** The added column that the table is sorted by. A tile keeps it as `ranked`, since a board's tables share `sort`. */
const figureOption: Option<ColumnSort<FieldRef> | undefined> = {
  read: (scope) => parseSort(scope.params.ranked ?? scope.params.sort, measuresOption.read(scope))[0],
  pinned: ({ params }) => (params.measures ? { ranked: params.sort ?? '' } : {}),
};

export const rankingPanel = (field: Option<Grouping>): PanelDeclaration =>
  definePanel({
    id: 'ranking',
    options: { field, amount: amountOption, figure: figureOption },
    title: ({ t, locale, figure }) =>
      figure ? t('fields.rankBy', { name: fieldLabel(figure.by, locale) }) : t('views.largest'),
    about: ({ field, figure, locale }) => ({ topic: figure && fieldLabel(figure.by, locale), by: [field] }),
    ask(asking) {
      const { field: by, figure: sort } = asking;
      return askRanking(asking, by, sort && { sort, measures: [...labelsOf(by), sort.by] });
    },
    chart(ranking, pen) {
      const [metric] = fieldMetricsOf(ranking.query.measures, pen.fields, pen.locale);
      return metric ? drawFigureRanking(ranking, metric, pen) : drawRanking(ranking, pen.amount, pen);
    },
    controls: [{ control: (scope) => (figureOption.read(scope) ? [] : (amountOption.control?.(scope) ?? [])) }],
  });

export const overTimePanel = (fieldOption: Option<Grouping>): PanelDeclaration =>
  definePanel({
    id: 'overTime',
    title: ({ t }) => t('views.overTime'),
    options: { field: fieldOption, amount: amountOption, grain: stackedGrain },
    about: ({ field, grain }) => ({ by: [field, grain] }),
    async ask(asking) {
      const { filter, field, grain } = asking;
      const ranking = await askRanking(asking, field);
      const keys = leadersOf(ranking, SERIES).map((row) => row.keys[0] ?? null);
      const exact = exactField(field);
      const left = withValues(filter, exact, [...(filter.exclude?.[exact] ?? []), ...keys], 'exclude');
      const [leaders, others] = await Promise.all([
        askQuery(asking, { filter: withValues(filter, exact, keys), by: [field, grain] }),
        askQuery(asking, { filter: left, by: [grain] }),
      ]);
      return { ranking, leaders, others };
    },
    chart: (answers, pen) => drawOverTime(answers, pen.amount, pen),
    controls: [stackedGrain],
  });

const seriesOption = choiceOption({
  param: 'series',
  widget: 'picker',
  label: ({ t }) => t('comparing.series'),
  offered: () => ['each', 'rolling', 'onPrevious'],
  usual: () => 'each',
  labelOf: (series, { t }) => t(`comparing.${series}`),
});

export const amountTrendPanel = definePanel({
  id: 'amountTrend',
  options: { amount: amountOption, grain: trendGrain, series: seriesOption },
  ask: (asking): Promise<Trend | History> =>
    asking.series === 'each' ? askTrend(asking, asking.grain) : askHistory(asking, asking.grain),
  title: ({ t, amount, series }) =>
    series === 'each'
      ? t('views.trendOf', { metric: t(`views.metrics.${amount}`) })
      : t(`comparing.titles.${series}`, { metric: t(`views.metrics.${amount}`) }),
  about: ({ grain }) => ({ by: [grain] }),
  chart: (trend, pen) =>
    'selection' in trend && pen.series !== 'each'
      ? drawRunning(trend, pen.amount, pen.series, pen)
      : drawTrend(trend, pen.amount, pen),
  controls: [amountOption, trendGrain, seriesOption],
});

export const priceTrendPanel = definePanel({
  id: 'priceTrend',
  title: ({ t }) => t('views.trendOf', { metric: t('views.metrics.price') }),
  options: { grain: trendGrain },
  applies: canHavePrice,
  ask: (asking) => askTrend(asking, asking.grain),
  about: ({ t, grain }) => ({ topic: t('views.metrics.price'), by: [grain] }),
  chart: (trend, pen) => drawTrend(trend, 'price', pen),
  look: 'forecast',
});
