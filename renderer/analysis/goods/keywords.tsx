import { useTranslation } from 'react-i18next';
import { MAX_KEYWORD_LENGTH, MAX_KEYWORDS, type Filter, type QueryInput } from '../../../contract/trade/query.ts';
import { useCall } from '../../client/api/index.ts';
import { splitKeywords, useChoice, useFilterEdit, useParam } from '../../client/filter/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { Panel } from '../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { ExportTableButton } from '../exports/index.ts';
import {
  canHavePrice,
  ChartPanel,
  useAmountChoice,
  useGrainChoice,
  useQuery,
  useScope,
  View,
  type Answer,
  type MetricName,
} from '../views/index.ts';
import { FiguresTable } from './FiguresTable.tsx';
import './goods.css';
import { drawKeywords, drawKeywordTrends } from './keyword-charts.ts';
import { KeywordChooser } from './KeywordChooser.tsx';

const NEEDS = ['description', 'product'] as const;
const LINES = 5;
const TREND_STEPS = 36;

const withKeyword = (filter: Filter, word: string): Filter => ({
  ...filter,
  keywords: [...new Set([...(filter.keywords ?? []), word])],
});

function KeywordTrends({ answer }: { answer: Answer }) {
  const { t } = useTranslation();
  const { amount } = useAmountChoice();
  const { grain, control } = useGrainChoice(TREND_STEPS);
  const options: MetricName[] = canHavePrice(useScope()) ? [amount, 'price'] : [amount];
  const [metric, setMetric] = useChoice('line', options, amount);
  const keywords = answer.result.rows.slice(0, LINES).flatMap(({ keys }) => keys[0] ?? []);
  return (
    <ChartPanel
      title={t('views.overTime')}
      sources={[useQuery({ by: ['description', grain], keywords })]}
      draw={([trends], pen) => drawKeywordTrends(trends, metric, pen)}
      controls={
        <>
          <Switcher
            label={t('goods.keywords.line')}
            options={options}
            labelOf={(name) => t(`views.metrics.${name}`)}
            value={metric}
            onChange={setMetric}
          />
          {control}
        </>
      }
    />
  );
}

const keywordsIn = (terms = ''): string[] =>
  splitKeywords(terms)
    .filter(({ length }) => length <= MAX_KEYWORD_LENGTH)
    .slice(0, MAX_KEYWORDS);

function Keywords() {
  const { t } = useTranslation();
  const locale = useLocale();
  const editFilter = useFilterEdit();
  const { filter, priceBasis, currency, caption } = useScope();
  const { amount, control } = useAmountChoice();
  const [terms, setTerms] = useParam('terms');
  const own = keywordsIn(terms);
  const { data, dataInput, isStale, failure, refetch } = useCall(
    'keywordStat',
    { filter, priceBasis, currency, keywords: own },
    { quiet: true },
  );
  if (failure) return <FailedState failure={failure} onRetry={refetch} />;
  if (!data) return <LoadingState />;

  const query: QueryInput = { ...dataInput, by: ['description'], keywords: data.keywords, compare: 'previousYear' };
  const answer = { query, result: data };
  const missing = data.keywords.filter((word) => !data.rows.some(({ keys }) => keys[0] === word));
  const title = t('goods.keywords.table');
  return (
    <>
      <KeywordChooser
        chosen={own.length > 0 ? own : data.keywords}
        suggested={data.suggested.map(({ word }) => word)}
        isOwn={own.length > 0}
        onChange={(edit) => setTerms((now) => edit(now ? keywordsIn(now) : data.keywords).join('|') || undefined)}
      />
      <Panel
        title={title}
        hint={translateMessage({ code: 'keywordsOverlap', params: {} }, locale)}
        busy={isStale}
        actions={
          <ExportTableButton
            name={`${title} ${caption}`}
            request={(format) => ({ kind: 'table', format, language: locale, query })}
          />
        }
        footer={
          missing.length > 0 ? t('goods.keywords.missing', { words: missing.join(', ') }) : t('views.clickToFilter')
        }
      >
        <FiguresTable
          label={title}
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
          filterOf={({ keys: [word] }) => withKeyword(query.filter ?? {}, word ?? '')}
          othersName={t('goods.keywords.none')}
        />
      </Panel>
      <div className="charts wide-last">
        <ChartPanel
          title={t('views.largest')}
          sources={[{ answer, busy: isStale, failure, refetch }]}
          draw={([totals], pen) => drawKeywords(totals, amount, pen)}
          controls={control}
        />
        <KeywordTrends answer={answer} />
      </div>
    </>
  );
}

export function KeywordsPage() {
  const { t } = useTranslation();
  return (
    <View title={t('goods.keywords.title')} needs={NEEDS}>
      <Keywords />
    </View>
  );
}
