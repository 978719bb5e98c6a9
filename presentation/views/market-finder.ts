import { tableOf, type ColumnOf } from '../../contract/analysis/indicators/table.ts';
import {
  DEFAULT_MARKET_WEIGHTS,
  ENDS_OF_SIDE,
  goodsOf,
  MARKET_SIDES,
  rankMarkets,
  type Markets,
  type MarketSide,
  type MarketWeights,
  type RankedMarket,
} from '../../contract/analysis/markets/index.ts';
import { messageText } from '../../contract/catalogue.ts';
import { countryName } from '../../contract/trade/labels.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { drawBubbles } from '../drawings/bubbles.ts';
import { ALPHA_3 } from '../drawings/map-areas.ts';
import { withValues } from '../filter/edit.ts';
import { weightsAmong } from '../filter/sourcing.ts';
import {
  choiceOption,
  definePanel,
  goodsNameOf,
  limitOption,
  paramOption,
  type About,
  type Asking,
  type Setting,
  type ViewDeclaration,
  type ViewScope,
  type Worded,
} from '../panels/index.ts';
import { formatSpan } from '../words/format.ts';
import { confidenceText, reasonFor, tariffText } from '../words/markets.ts';

const FIRST_ROWS = 25;
export const MOST_MARKETS = 300;
const NO_HOME = 'none';
const COUNTRIES = [...ALPHA_3.keys()].flatMap((key) => (key?.length === 2 ? key : []));

const sideOption = choiceOption<MarketSide>({
  param: 'side',
  label: ({ t }) => t('views.side'),
  offered: () => MARKET_SIDES,
  usual: () => 'sell',
  labelOf: (side, { t }) => t(`markets.sides.${side}`),
});

/** The one country that the filter is about, if the user has chosen no other. */
function homeIn(scope: ViewScope): string {
  const { include = {} } = scope.filter;
  const [country, ...more] = include[ENDS_OF_SIDE[sideOption.read(scope)][1]] ?? [];
  return country && more.length === 0 && COUNTRIES.includes(country) ? country : NO_HOME;
}

const homeOption = choiceOption<string>({
  param: 'home',
  widget: 'picker',
  label: ({ t }) => t('markets.home'),
  offered: ({ locale }) => {
    const { compare } = new Intl.Collator(locale);
    const named = COUNTRIES.map((key) => ({ key, name: countryName(key, locale) }));
    return [NO_HOME, ...named.sort((a, b) => compare(a.name, b.name)).map(({ key }) => key)];
  },
  usual: homeIn,
  labelOf: (key, { t, locale }) => (key === NO_HOME ? t('markets.chooseHome') : countryName(key, locale)),
});

export interface Ranking {
  side: MarketSide;
  home: string;
  weights: MarketWeights;
}

export type FoundMarkets = Omit<Markets, 'rows'> & { rows: RankedMarket[]; home: string | undefined };

export const namesGoods = ({ filter }: ViewScope): boolean =>
  Object.entries(goodsOf(filter).include ?? {}).some(([field, values]) => field !== 'dataset' && values?.length);

const RANKING = {
  options: {
    side: sideOption,
    home: homeOption,
    weights: paramOption('weights', (text) => weightsAmong(DEFAULT_MARKET_WEIGHTS, text)),
  },
  applies: namesGoods,
  async ask({ read, filter, side, weights, ...asked }: Asking & Ranking): Promise<FoundMarkets> {
    const home = asked.home === NO_HOME ? undefined : asked.home;
    const found = await read('markets', { filter, side, home });
    return { ...found, home, rows: rankMarkets(found.rows, { side, weights, hasHome: home !== undefined }) };
  },
};

/** The trade behind a row. */
export const tradeOf = ({ country, from, to }: RankedMarket, { filter, side }: Setting<Ranking>): Filter =>
  withValues({ ...goodsOf(filter), from, to }, ENDS_OF_SIDE[side][0], [country]);

function tableIn(
  { rows, home, period, homeTariff, unavailable }: FoundMarkets,
  setting: Setting<Ranking & { limit: number }>,
): Worded | string {
  const { t, locale, side, limit } = setting;
  if (unavailable) return messageText(unavailable, locale);
  const name = home && countryName(home, locale);
  const shares: ColumnOf<RankedMarket>[] = [
    ['share', t('markets.columns.share', { home: name }), 'share', (row) => row.share],
    ['shareChange', t('markets.columns.shareChange'), 'gain', ({ shareChange }) => shareChange && 100 * shareChange],
  ];
  const tariff: ColumnOf<RankedMarket> = [
    'tariff',
    t('markets.columns.tariff'),
    'text',
    (row) => tariffText(row.tariff, t),
  ];
  const columns: ColumnOf<RankedMarket>[] = [
    ['rank', t('markets.columns.rank'), 'count', (row) => row.rank],
    ['country', t(`markets.columns.${side}`), 'text', (row) => countryName(row.country, locale)],
    ['score', t('markets.columns.score'), 'count', (row) => (row.valueUsd === null ? null : row.score)],
    ['valueUsd', t(`markets.columns.size.${side}`), 'count', (row) => row.valueUsd],
    ['growth', t('markets.columns.growth'), 'growth', (row) => row.growth],
    ['price', t('markets.columns.price'), 'price', (row) => row.priceUsdPerKg],
    ['concentration', t('markets.columns.concentration'), 'count', (row) => row.concentration],
    ...(home ? shares : []),
    ...(side === 'sell' ? [tariff] : []),
    ['confidence', t('markets.columns.confidence'), 'text', (row) => confidenceText(row, t)],
    ['reason', t('markets.columns.reason'), 'text', (row) => reasonFor(row, { ...setting, home })],
  ];
  const remarks = [
    t('markets.scope', { period: formatSpan(period?.from, period?.to) }),
    homeTariff && t('markets.homeTariff', { home: name, tariff: tariffText(homeTariff, t) }),
    (side === 'sell' || homeTariff) && t('markets.tariffExplained'),
  ];
  return {
    facts: [],
    table: tableOf(rows.slice(0, limit), columns, (row) => ({ records: { valueUsd: tradeOf(row, setting) } })),
    remark: remarks.filter(Boolean).join(' '),
  };
}

const aboutMarkets = (topic: string, scope: ViewScope, found: FoundMarkets | undefined): About => ({
  subject: goodsNameOf(scope),
  topic,
  periods: found?.period ? [found.period.from, found.period.to] : undefined,
});

const bubblesPanel = definePanel<Ranking, FoundMarkets>({
  id: 'bubbles',
  title: ({ t, side }) => t(`markets.bubbles.${side}`),
  about: (setting, found) => aboutMarkets(setting.t(`markets.bubbles.${setting.side}`), setting, found),
  ...RANKING,
  chart: ({ rows, unavailable }, pen) =>
    unavailable ? messageText(unavailable, pen.locale) : drawBubbles(rows, pen.side, pen),
  hides: ({ answer }) => Boolean(answer?.unavailable),
  isWide: true,
});

const rankingPanel = definePanel<Ranking & { limit: number }, FoundMarkets>({
  id: 'ranking',
  title: ({ t, side }) => t(`markets.ranking.${side}`),
  about: (setting, found) => aboutMarkets(setting.t(`markets.ranking.${setting.side}`), setting, found),
  ...RANKING,
  options: { ...RANKING.options, limit: limitOption(FIRST_ROWS, MOST_MARKETS) },
  table: tableIn,
  hint: ({ t }, answer) =>
    answer?.period
      ? `${formatSpan(answer.period.from, answer.period.to)} · ${t('views.rowCount', { count: answer.rows.length })}`
      : undefined,
  look: 'markets',
});

export const marketFinderView: ViewDeclaration = {
  title: ({ t }) => t('markets.title'),
  choices: [sideOption, homeOption],
  // They are about the filter's own total, which this view does not show.
  expectedNotes: [
    'mixedFlows',
    'mixedValueBasis',
    'bothSidesOfTrade',
    'overlappingDatasets',
    'kindsCountOnce',
    'growthLeavesOutDatasets',
  ],
  parts: ['chooseGoods', bubblesPanel, rankingPanel],
};
