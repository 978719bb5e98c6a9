import { Button } from '@blueprintjs/core';
import { lazy, Suspense, useCallback, useState, type CSSProperties, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isOneOf, TIME_DIMENSIONS } from '../../../../contract/trade/fields.ts';
import { GROUP_SORTS, MAX_GROUPS, type QueryInput } from '../../../../contract/trade/query.ts';
import { useParam } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { formatSpan } from '../../../client/format.ts';
import { parseSort, ROW_HEIGHT } from '../../../ui/grid/index.ts';
import { Panel } from '../../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../../ui/states.tsx';
import { nextTurn } from '../../../ui/turns.ts';
import { ExportTableButton } from '../../exports/index.ts';
import { useQuery, useScope } from '../../panels/context.ts';

/** A table stands under its view's charts, which are drawn first. */
const GroupGrid = lazy(async () => {
  await nextTurn();
  return { default: (await import('./GroupGrid.tsx')).GroupGrid };
});

const FIRST_ROWS = 500;
const ROWS_IN_SIGHT = 14;

/** A grouping as a table that sums to its total. Long ones show their first rows and "Others"; an export has them all. */
export function GroupTable({ title, query, controls }: { title: string; query: QueryInput; controls?: ReactNode }) {
  const { t } = useTranslation();
  const language = useLocale();
  const { filter, priceBasis, currency, caption } = useScope();
  const [limit, setLimit] = useState(FIRST_ROWS);
  const isOverTime = isOneOf(TIME_DIMENSIONS, query.by?.[0] ?? '');
  const top = isOverTime ? undefined : limit;
  const [sort = query.sort] = parseSort(useParam('sort')[0], GROUP_SORTS);

  const ranked = useQuery({ ...query, top });
  const isCut = Boolean(ranked.answer?.result.others);
  // Sorting only the rows at hand would hide the true first ones.
  const sorted = useQuery(isCut && sort !== query.sort ? { ...query, top, sort } : null);
  const { answer, busy, failure, refetch } = sorted.answer || sorted.failure ? sorted : ranked;
  const awaitsSort = isCut && sort !== query.sort && !sorted.answer;
  const canSort = useCallback((column: string) => !isCut || isOneOf(GROUP_SORTS, column), [isCut]);

  const periods = answer?.result.totalChange?.periods;
  const compared = periods && t('views.changeExplained', { periods: formatSpan(periods[0], periods.at(-1)) });
  const rowCount = Math.min(answer?.result.rows.length ?? ROWS_IN_SIGHT, ROWS_IN_SIGHT) + (isCut ? 2 : 1);
  const footer = (
    <>
      <span>
        {t('views.clickToFilter')} {isOverTime ? periods && t('views.changeOfPeriods') : compared}
      </span>
      {isCut && limit < MAX_GROUPS && (
        <Button
          size="small"
          variant="minimal"
          intent="primary"
          text={t('views.showMore')}
          onClick={() => setLimit(Math.min(limit * 10, MAX_GROUPS))}
        />
      )}
    </>
  );
  return (
    <Panel
      title={title}
      className="table-panel"
      hint={answer && t('views.rowCount', { count: answer.result.groupCount })}
      busy={busy || awaitsSort}
      footer={footer}
      actions={
        <>
          {controls}
          <ExportTableButton
            name={`${title} ${caption}`}
            request={(format) => ({
              kind: 'table',
              format,
              language,
              query: { filter, priceBasis, currency, ...query, sort },
            })}
          />
        </>
      }
    >
      <div className="table-frame" style={{ '--rows-height': `${rowCount * ROW_HEIGHT}px` } as CSSProperties}>
        {failure && <FailedState failure={failure} onRetry={refetch} />}
        <Suspense fallback={<LoadingState />}>
          {!failure && (answer ? <GroupGrid label={title} {...answer} canSort={canSort} /> : <LoadingState />)}
        </Suspense>
      </div>
    </Panel>
  );
}
