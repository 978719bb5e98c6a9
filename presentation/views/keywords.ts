import type { FieldRef } from '../../contract/trade/field-refs.ts';
import { MAX_KEYWORD_LENGTH, MAX_KEYWORDS } from '../../contract/trade/query.ts';
import { groupsTable, type GroupsAnswer } from '../drawings/groups-table.ts';
import { drawKeywords, drawKeywordTrends } from '../drawings/keywords.ts';
import { splitKeywords } from '../filter/edit.ts';
import {
  amountOption,
  askQuery,
  canHavePrice,
  choiceOption,
  comparingOf,
  definePanel,
  grainOption,
  measuresOption,
  panelRow,
  paramOption,
  versusOption,
  type ComparedForm,
  type Asking,
  type MetricName,
  type Output,
  type ViewDeclaration,
} from '../panels/index.ts';
import { translateMessage } from '../words/i18n.ts';

const LINES = 5;

export const keywordsIn = (terms = ''): string[] =>
  splitKeywords(terms)
    .filter(({ length }) => length <= MAX_KEYWORD_LENGTH)
    .slice(0, MAX_KEYWORDS);

export type Totals = GroupsAnswer & { result: Output<'keywordStat'> };

/** The user's words, or else the first suggestions. */
const TOTALS = {
  options: { terms: paramOption('terms', keywordsIn), measures: measuresOption, versus: versusOption },
  async ask(asking: Asking & { terms: string[]; measures: FieldRef[]; versus: ComparedForm[] }): Promise<Totals> {
    const { filter, priceBasis, currency, measures, terms, versus, read } = asking;
    const { compare, ranked, yearsBack } = comparingOf(versus, asking);
    const scope = { filter, priceBasis, currency, measures, compare, ranked, yearsBack };
    const result = await read('keywordStat', { ...scope, keywords: terms });
    const { keywords } = result;
    return { query: { ...scope, by: ['description'], keywords }, result, versus };
  },
};

const wordsPanel = definePanel({
  id: 'words',
  title: ({ t }) => t('goods.keywords.words'),
  ...TOTALS,
  look: 'words',
  hides: ({ answer }) => !answer,
});

const tablePanel = definePanel({
  id: 'table',
  title: ({ t }) => t('goods.keywords.table'),
  ...TOTALS,
  exported: ({ query }, format, { locale }) => ({ kind: 'table', format, language: locale, query }),
  controls: [versusOption, measuresOption],
  table: (totals, scope) => ({
    ...groupsTable(totals, scope, { othersName: scope.t('goods.keywords.none') }),
    lead: translateMessage({ code: 'keywordsOverlap', params: {} }, scope.locale),
  }),
  look: 'keywordTable',
});

const wordRankingPanel = definePanel({
  id: 'ranking',
  title: ({ t }) => t('views.largest'),
  options: { ...TOTALS.options, amount: amountOption },
  ask: (asking) => TOTALS.ask(asking),
  about: ({ t }) => ({ topic: t('goods.keywords.title') }),
  chart: (totals, pen) => drawKeywords(totals, pen.amount, pen),
  controls: [amountOption],
});

const lineGrain = grainOption(36);

const lineOption = choiceOption<MetricName>({
  param: 'line',
  label: ({ t }) => t('goods.keywords.line'),
  offered: (scope) => (canHavePrice(scope) ? [amountOption.read(scope), 'price'] : [amountOption.read(scope)]),
  usual: amountOption.read,
  labelOf: (metric, { t }) => t(`views.metrics.${metric}`),
});

const wordTrendsPanel = definePanel({
  id: 'overTime',
  title: ({ t }) => t('views.overTime'),
  options: { ...TOTALS.options, amount: amountOption, line: lineOption, grain: lineGrain },
  async ask(asking) {
    const { rows } = (await TOTALS.ask(asking)).result;
    const keywords = rows.slice(0, LINES).flatMap(({ keys }) => keys[0] ?? []);
    return askQuery(asking, { by: ['description', asking.grain], keywords });
  },
  about: ({ t, grain }) => ({ topic: t('goods.keywords.title'), by: [grain] }),
  chart: (trends, pen) => drawKeywordTrends(trends, pen.line, pen),
  controls: [lineOption, lineGrain],
});

export const keywordsView: ViewDeclaration = {
  title: ({ t }) => t('goods.keywords.title'),
  needs: () => ['description', 'product'],
  parts: [wordsPanel, tablePanel, panelRow([wordRankingPanel, wordTrendsPanel], 'wide-last')],
};
