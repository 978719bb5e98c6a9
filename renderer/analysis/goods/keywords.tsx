import type { FieldRef } from '../../../contract/trade/field-refs.ts';
import { MAX_KEYWORD_LENGTH, MAX_KEYWORDS, type Filter } from '../../../contract/trade/query.ts';
import type { Asked, Output } from '../../client/api/index.ts';
import { splitKeywords, useFilterEdit, useParam } from '../../client/filter/index.ts';
import { translateMessage } from '../../client/i18n.ts';
import {
  amountOption,
  Answered,
  askQuery,
  canHavePrice,
  choiceOption,
  definePanel,
  grainOption,
  measuresOption,
  PanelFrame,
  panelRow,
  paramOption,
  useScope,
  type Answer,
  type Asking,
  type MetricName,
  type ViewDeclaration,
} from '../panels/index.ts';
import { FiguresTable } from './FiguresTable.tsx';
import { drawKeywords, drawKeywordTrends } from '../../../presentation/drawings/keywords.ts';
import { KeywordChooser } from './KeywordChooser.tsx';
import './goods.css';

const LINES = 5;

const withKeyword = (filter: Filter, word: string): Filter => ({
  ...filter,
  keywords: [...new Set([...(filter.keywords ?? []), word])],
});

const keywordsIn = (terms = ''): string[] =>
  splitKeywords(terms)
    .filter(({ length }) => length <= MAX_KEYWORD_LENGTH)
    .slice(0, MAX_KEYWORDS);

type Totals = Answer & { result: Output<'keywordStat'> };

/** The user's words, or else the first suggestions. */
const TOTALS = {
  options: { terms: paramOption('terms', keywordsIn), measures: measuresOption },
  async ask(asking: Asking & { terms: string[]; measures: FieldRef[] }): Promise<Totals> {
    const { filter, priceBasis, currency, measures, terms, read } = asking;
    const scope = { filter, priceBasis, currency, measures };
    const result = await read('keywordStat', { ...scope, keywords: terms });
    const { keywords } = result;
    return { query: { ...scope, by: ['description'], keywords, compare: 'previousYear' }, result };
  },
};

function Words({ result: { keywords, suggested } }: Totals) {
  const [terms, setTerms] = useParam('terms');
  const own = keywordsIn(terms);
  return (
    <KeywordChooser
      chosen={own.length > 0 ? own : keywords}
      suggested={suggested.map(({ word }) => word)}
      isOwn={own.length > 0}
      onChange={(edit) => setTerms((now) => edit(now ? keywordsIn(now) : keywords).join('|') || undefined)}
    />
  );
}

function KeywordTable({ asked }: { asked: Asked<Totals> }) {
  const { t, locale } = useScope();
  const editFilter = useFilterEdit();
  const { keywords = [], rows = [] } = asked.answer?.result ?? {};
  const missing = keywords.filter((word) => !rows.some(({ keys }) => keys[0] === word));
  return (
    <PanelFrame
      hint={translateMessage({ code: 'keywordsOverlap', params: {} }, locale)}
      footer={
        missing.length > 0 ? t('goods.keywords.missing', { words: missing.join(', ') }) : t('views.clickToFilter')
      }
    >
      <Answered asked={asked}>
        {(answer) => (
          <FiguresTable
            label={t('goods.keywords.table')}
            heading={t('goods.keywords.word')}
            answer={answer}
            nameOf={({ keys: [word] }) => (
              <button
                type="button"
                className="row-name ellipsis"
                onClick={() => editFilter((current) => withKeyword(current, word ?? ''))}
              >
                {word}
              </button>
            )}
            filterOf={({ keys: [word] }) => withKeyword(answer.query.filter ?? {}, word ?? '')}
            othersName={t('goods.keywords.none')}
          />
        )}
      </Answered>
    </PanelFrame>
  );
}

const wordsPanel = definePanel({
  id: 'words',
  title: ({ t }) => t('goods.keywords.words'),
  ...TOTALS,
  render: (asked) => <Answered asked={asked}>{(totals) => <Words {...totals} />}</Answered>,
  hides: ({ answer }) => !answer,
});

const tablePanel = definePanel({
  id: 'table',
  title: ({ t }) => t('goods.keywords.table'),
  ...TOTALS,
  exported: ({ query }, format, { locale }) => ({ kind: 'table', format, language: locale, query }),
  controls: [measuresOption],
  render: (asked) => <KeywordTable asked={asked} />,
});

const wordRankingPanel = definePanel({
  id: 'ranking',
  title: ({ t }) => t('views.largest'),
  options: { ...TOTALS.options, amount: amountOption },
  ask: (asking) => TOTALS.ask(asking),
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
  chart: (trends, pen) => drawKeywordTrends(trends, pen.line, pen),
  controls: [lineOption, lineGrain],
});

export const keywordsView: ViewDeclaration = {
  title: ({ t }) => t('goods.keywords.title'),
  needs: () => ['description', 'product'],
  parts: [wordsPanel, tablePanel, panelRow([wordRankingPanel, wordTrendsPanel], 'wide-last')],
};
