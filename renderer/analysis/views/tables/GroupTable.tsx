import { Button } from '@blueprintjs/core';
import { lazy, Suspense, useCallback, type CSSProperties } from 'react';
import { isFieldRef } from '../../../../contract/trade/field-refs.ts';
import { isOneOf } from '../../../../contract/trade/fields.ts';
import { GROUP_SORTS, MAX_GROUPS } from '../../../../contract/trade/query.ts';
import type { GroupsAnswer } from '../../../../presentation/drawings/groups-table.ts';
import { comparingRemark, periodOf } from '../../../../presentation/panels/index.ts';
import { isOverTime } from '../../../../presentation/views/group-table.ts';
import type { Asked } from '../../../client/api/index.ts';
import { ROW_HEIGHT } from '../../../ui/grid/index.ts';
import { LoadingState } from '../../../ui/states.tsx';
import { nextTurn } from '../../../ui/turns.ts';
import { Answered, defineLook, PanelFrame, useScope } from '../../panels/index.ts';

/** A table stands under its view's charts, which are drawn first. */
const GroupGrid = lazy(async () => {
  await nextTurn();
  return { default: (await import('./GroupGrid.tsx')).GroupGrid };
});

const ROWS_IN_SIGHT = 14;

function GroupTable({ title, asked, limit }: { title: string; asked: Asked<GroupsAnswer>; limit: number }) {
  const scope = useScope();
  const { t, hold } = scope;
  const { answer } = asked;
  const isCut = Boolean(answer?.result.others);
  const canSort = useCallback(
    (column: string) => !isCut || isOneOf(GROUP_SORTS, column) || isFieldRef(column),
    [isCut],
  );

  const isSeries = answer && isOverTime(answer.query);
  const remark = isSeries
    ? answer.result.totalChange && t('views.changeOfPeriods')
    : answer && comparingRemark(answer, answer.versus ?? [], scope);
  const rowCount = Math.min(answer?.result.rows.length ?? ROWS_IN_SIGHT, ROWS_IN_SIGHT) + (isCut ? 2 : 1);
  const footer = (
    <>
      <span>
        {t('views.clickToFilter')} {remark}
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
      hint={answer && `${periodOf(scope)} · ${t('views.rowCount', { count: answer.result.groupCount })}`}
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

export const groupTableLook = defineLook<{ limit: number }, GroupsAnswer>({
  render: (asked, setting, panel) => (
    <GroupTable title={panel.title(setting, asked.answer)} asked={asked} limit={setting.limit} />
  ),
});
