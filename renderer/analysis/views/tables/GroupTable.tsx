import { Button } from '@blueprintjs/core';
import { lazy, Suspense, useCallback, type CSSProperties } from 'react';
import { isFieldRef, type FieldRef } from '../../../../contract/trade/field-refs.ts';
import { isOneOf, TIME_DIMENSIONS } from '../../../../contract/trade/fields.ts';
import { GROUP_SORTS, MAX_GROUPS, type QueryInput } from '../../../../contract/trade/query.ts';
import type { Asked } from '../../../client/api/index.ts';
import { formatSpan } from '../../../client/format.ts';
import { parseSort, ROW_HEIGHT } from '../../../ui/grid/index.ts';
import { LoadingState } from '../../../ui/states.tsx';
import { nextTurn } from '../../../ui/turns.ts';
import {
  Answered,
  askQuery,
  definePanel,
  limitOption,
  mapOption,
  measuresOption,
  PanelFrame,
  paramOption,
  useScope,
  type Answer,
  type OptionSchema,
  type PanelDeclaration,
  type Setting,
} from '../../panels/index.ts';

/** A table stands under its view's charts, which are drawn first. */
const GroupGrid = lazy(async () => {
  await nextTurn();
  return { default: (await import('./GroupGrid.tsx')).GroupGrid };
});

const FIRST_ROWS = 500;
const ROWS_IN_SIGHT = 14;

const isOverTime = ({ by }: QueryInput): boolean => isOneOf(TIME_DIMENSIONS, by?.[0] ?? '');

function GroupTable({ title, asked, limit }: { title: string; asked: Asked<Answer>; limit: number }) {
  const { t, hold } = useScope();
  const { answer } = asked;
  const isCut = Boolean(answer?.result.others);
  const canSort = useCallback(
    (column: string) => !isCut || isOneOf(GROUP_SORTS, column) || isFieldRef(column),
    [isCut],
  );

  const periods = answer?.result.totalChange?.periods;
  const compared = periods && t('views.changeExplained', { periods: formatSpan(periods[0], periods.at(-1)) });
  const rowCount = Math.min(answer?.result.rows.length ?? ROWS_IN_SIGHT, ROWS_IN_SIGHT) + (isCut ? 2 : 1);
  const footer = (
    <>
      <span>
        {t('views.clickToFilter')}{' '}
        {answer && isOverTime(answer.query) ? periods && t('views.changeOfPeriods') : compared}
      </span>
      {isCut && limit < MAX_GROUPS && (
        <Button
          size="small"
          variant="minimal"
          intent="primary"
          text={t('views.showMore')}
          onClick={() => hold({ rows: String(limit * 10) })}
        />
      )}
    </>
  );
  return (
    <PanelFrame
      className="table-panel"
      hint={answer && t('views.rowCount', { count: answer.result.groupCount })}
      footer={footer}
    >
      <div className="table-frame" style={{ '--rows-height': `${rowCount * ROW_HEIGHT}px` } as CSSProperties}>
        <Suspense fallback={<LoadingState />}>
          <Answered asked={asked}>{(shown) => <GroupGrid label={title} {...shown} canSort={canSort} />}</Answered>
        </Suspense>
      </div>
    </PanelFrame>
  );
}

const TABLE_OPTIONS = {
  limit: limitOption(FIRST_ROWS, MAX_GROUPS),
  added: measuresOption,
  sort: mapOption(
    paramOption('sort', (text) => text),
    (text, scope): QueryInput['sort'] => parseSort(text, [...GROUP_SORTS, ...measuresOption.read(scope)])[0],
  ),
};

interface Grouping<Values> extends Pick<PanelDeclaration, 'controls'> {
  title: (setting: Setting<Values>) => string;
  options: OptionSchema<Values>;
  query: (setting: Setting<Values>) => QueryInput;
}

/** A grouping as a table that sums to its total. Long ones show their first rows and "Others"; an export has them all. */
export function groupTablePanel<Values>({ title, options, query, controls = [] }: Grouping<Values>): PanelDeclaration {
  type All = Values & { limit: number; added: FieldRef[]; sort: QueryInput['sort'] };
  const queryOf = (setting: Setting<All>): QueryInput => {
    const own = query(setting);
    return setting.added.length > 0 ? { ...own, measures: [...(own.measures ?? []), ...setting.added] } : own;
  };
  return definePanel<All, Answer>({
    id: 'table',
    title,
    options: { ...options, ...TABLE_OPTIONS } as OptionSchema<All>,
    async ask(asking) {
      const { limit, sort } = asking;
      const whole = queryOf(asking);
      const first = { ...whole, top: isOverTime(whole) ? undefined : limit };
      const ranked = await askQuery(asking, first);
      // Sorting only the rows at hand would hide the true first ones.
      return sort && ranked.result.others ? askQuery(asking, { ...first, sort }) : ranked;
    },
    exported(_, format, setting) {
      const { filter, priceBasis, currency, locale, sort } = setting;
      const whole = { filter, priceBasis, currency, ...queryOf(setting), ...(sort && { sort }) };
      return { kind: 'table', format, language: locale, query: whole };
    },
    controls: [...controls, measuresOption],
    render: (asked, setting) => <GroupTable title={title(setting)} asked={asked} limit={setting.limit} />,
  });
}
