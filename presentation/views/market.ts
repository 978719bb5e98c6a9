import { isOneOf, type Dimension } from '../../contract/trade/fields.ts';
import type { Amount } from '../../contract/trade/figures.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import type { Measure, QueryInput } from '../../contract/trade/query.ts';
import { drawGrowth, drawPriceSpread, drawShares, GOODS_COLUMNS } from '../drawings/market.ts';
import { drawRanking } from '../drawings/ranking.ts';
import { exactField, withValues, type Key } from '../filter/edit.ts';
import { activeContentPanel } from '../indicators/panels.ts';
import {
  folding,
  amountOption,
  askQuery,
  BARS,
  canHavePrice,
  choiceOption,
  definePanel,
  mapOption,
  panelRow,
  type Answer,
  type Asking,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';
import { askRanking } from './charts.ts';
import { groupTablePanel } from './group-table.ts';
import { headlinePanel } from './headline.ts';
import { partnerFieldOf } from '../../contract/trade/sides.ts';

const GROUPINGS = ['both', 'partner', 'goods'] as const;
type Grouping = (typeof GROUPINGS)[number];

const keysOf = ({ result }: Answer): Key[] => result.rows.map(({ keys }) => keys[0] ?? null);

const goodsIn = ({ selection }: ViewScope): Dimension => (selection.stated.hs ? 'hs' : 'product');
const leadIn = ({ selection, filter }: ViewScope) => (selection.stated[partnerFieldOf(filter)] ? 'partner' : 'goods');
const hasBoth = (scope: ViewScope): boolean =>
  leadIn(scope) === 'partner' && Boolean(scope.selection.stated[goodsIn(scope)]);

function groupedBy(grouping: Grouping, scope: ViewScope): { by: Dimension[]; measures: Measure[] } & QueryInput {
  const partner = partnerFieldOf(scope.filter);
  const by = (
    { both: [partner, goodsIn(scope)], partner: [partner], goods: [goodsIn(scope)] } satisfies Record<
      Grouping,
      Dimension[]
    >
  )[grouping];
  return { by, measures: isOneOf(by, 'hs') ? ['priceSpread', 'label'] : ['priceSpread'], compare: 'previousYear' };
}

const groupingOption = choiceOption<Grouping>({
  param: 'group',
  label: ({ t }) => t('views.groupBy'),
  offered: (scope) => (hasBoth(scope) ? GROUPINGS : [leadIn(scope)]),
  usual: (scope) => (hasBoth(scope) ? 'both' : leadIn(scope)),
  labelOf: (grouping, scope) =>
    groupedBy(grouping, scope)
      .by.map((by) => FIELD_LABELS[by][scope.locale])
      .join(' × '),
});

/** The largest partners, or goods where the data names no partner. */
const LEADERS = {
  options: { amount: amountOption, lead: { read: (scope: ViewScope) => groupedBy(leadIn(scope), scope) } },
  ask: (asking: Asking & { amount: Amount; lead: QueryInput }) =>
    askQuery(asking, { ...asking.lead, sort: { by: asking.amount, direction: 'desc' }, top: BARS }),
};

/** Partners against goods. Where the data has only one of the two, or one kind of goods, a plain ranking says more. */
const sharesPanel = definePanel({
  id: 'shares',
  title: ({ t }) => t('views.shares'),
  options: { ...LEADERS.options, across: { read: (scope: ViewScope) => hasBoth(scope) && goodsIn(scope) } },
  async ask(asking) {
    const { filter, across } = asking;
    const [leaders, goods] = await Promise.all([
      LEADERS.ask(asking),
      across && askRanking(asking, across, { top: GOODS_COLUMNS }),
    ]);
    if (!across || !goods || goods.result.groupCount < 2) return { leaders };
    const leading = withValues(
      withValues(filter, partnerFieldOf(filter), keysOf(leaders)),
      exactField(across),
      keysOf(goods),
    );
    const pairs = await askQuery(asking, { filter: leading, by: [partnerFieldOf(filter), across] });
    return { leaders, grid: [leaders, goods, pairs] as const };
  },
  about: ({ lead, across }, answer) => ({ by: [...lead.by, ...(across && answer?.grid ? [across] : [])] }),
  chart: ({ leaders, grid }, pen) => (grid ? drawShares(grid, pen.amount, pen) : drawRanking(leaders, pen.amount, pen)),
  controls: [amountOption],
});

const growthPanel = definePanel({
  id: 'growth',
  title: (scope) => scope.t(`views.growthBy.${leadIn(scope)}`),
  ...LEADERS,
  about: ({ t, lead }, leaders) => ({
    topic: t('titles.growth'),
    by: lead.by,
    periods: leaders?.result.totalChange?.periods,
  }),
  chart: (leaders, pen) => drawGrowth(leaders, pen.amount, pen),
});

const breakdownPanel = groupTablePanel({
  title: ({ t }) => t('views.breakdown'),
  options: { query: mapOption(groupingOption, groupedBy) },
  query: ({ query }) => query,
  controls: [groupingOption],
});

const priceSpreadPanel = definePanel({
  id: 'priceSpread',
  title: (scope) => scope.t(`views.spreadBy.${leadIn(scope)}`),
  applies: canHavePrice,
  ...LEADERS,
  chart: drawPriceSpread,
});

export const marketView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.market'),
  needs: () => ['partner', 'hs', 'product'],
  parts: [
    headlinePanel,
    folding(panelRow([sharesPanel, growthPanel], 'wide-first')),
    breakdownPanel,
    priceSpreadPanel,
    activeContentPanel,
  ],
};
