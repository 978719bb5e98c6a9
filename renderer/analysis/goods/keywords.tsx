import type { Filter } from '../../../contract/trade/query.ts';
import { keywordsIn, keywordsView, type Totals } from '../../../presentation/views/keywords.ts';
import type { Asked } from '../../client/api/index.ts';
import { useFilterEdit, useParam } from '../../client/filter/index.ts';
import { translateMessage } from '../../client/i18n.ts';
import { Answered, defineLook, PanelFrame, useScope, type ViewScreen } from '../panels/index.ts';
import { FiguresTable } from './FiguresTable.tsx';
import { KeywordChooser } from './KeywordChooser.tsx';
import './goods.css';

const withKeyword = (filter: Filter, word: string): Filter => ({
  ...filter,
  keywords: [...new Set([...(filter.keywords ?? []), word])],
});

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

export const keywordsScreen: ViewScreen = {
  ...keywordsView,
  looks: {
    words: defineLook<object, Totals>({
      render: (asked) => <Answered asked={asked}>{(totals) => <Words {...totals} />}</Answered>,
    }),
    keywordTable: defineLook<object, Totals>({ render: (asked) => <KeywordTable asked={asked} /> }),
  },
};
