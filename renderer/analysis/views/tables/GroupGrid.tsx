import type { CellClickedEvent, CellKeyDownEvent, FullWidthCellKeyDownEvent } from 'ag-grid-community';
import { useDeferredValue, useMemo } from 'react';
import { timeSteps } from '../../../../contract/analysis/indicators/time-steps.ts';
import { isOneOf, GRAINS } from '../../../../contract/trade/fields.ts';
import { joinList, splitList } from '../../../../presentation/filter/address-lists.ts';
import { parseSort } from '../../../../presentation/filter/sort.ts';
import type { GroupsAnswer } from '../../../../presentation/drawings/groups-table.ts';
import { useParam } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { Grid } from '../../../ui/grid/Grid.tsx';
import { isEnterKey, sortOfColumn } from '../../../ui/grid/index.ts';
import { usePick, useScope } from '../../panels/index.ts';
import { columnsOf } from './columns.ts';
import type { TableRow } from './rows.ts';

interface GroupGridProps extends GroupsAnswer {
  label: string;
  /** Whether a column can be sorted. One that only this page of rows could be sorted by cannot. */
  canSort: (column: string) => boolean;
}

export function GroupGrid(props: GroupGridProps) {
  // New rows are drawn in the next task, and not in the one that draws the panels whose answers came with them.
  const { label, query, result, versus, running, canSort } = useDeferredValue(props);
  const locale = useLocale();
  const { selection, fields } = useScope();
  const pick = usePick();
  const [sortText, setSortText] = useParam('sort');
  const { by = [] } = query;
  const grain = by.find((field) => isOneOf(GRAINS, field));

  const steps = grain ? timeSteps(selection, grain, [], query.filter?.fiscalStart) : [];
  // As text, so that a new selection does not draw the old rows again just before their successors arrive.
  const partial = joinList(steps.filter((step) => step.partial).map(({ key }) => key));
  const columns = useMemo(
    () => columnsOf({ query, result, versus, running }, new Set(splitList(partial)), fields, locale),
    [query, result, versus, running, partial, fields, locale],
  );
  const sortable = joinList(columns.map(({ colId }) => colId).filter(canSort));
  const sorts = useMemo(() => parseSort(sortText, splitList(sortable)).slice(0, 1), [sortText, sortable]);
  const columnDefs = useMemo(
    () =>
      columns.map((column) => ({ ...column, sortable: canSort(column.colId), ...sortOfColumn(sorts, column.colId) })),
    [columns, sorts, canSort],
  );

  const rows = useMemo(() => {
    const groups = result.rows.map((row): TableRow => ({ ...row, kind: 'group' }));
    return grain ? groups.reverse() : groups;
  }, [result, grain]);

  const footRows = useMemo((): TableRow[] => {
    const { others, total, totalChange, othersChange, totalSides } = result;
    return [
      ...(others ? [{ kind: 'others' as const, keys: [], figures: others, change: othersChange }] : []),
      // Under periods, the total's change over the last twelve months would read as that of all of them.
      { kind: 'total', keys: [], figures: total, sides: totalSides, change: grain ? undefined : totalChange },
    ];
  }, [result, grain]);

  const pickRow = (row: TableRow | undefined): void => {
    if (row?.kind === 'group') pick({ by, keys: row.keys });
  };
  const onCellClicked = ({ data, event }: CellClickedEvent<TableRow>): void => {
    const { target, shiftKey } = event as MouseEvent;
    if (!shiftKey && !(target as Element).closest('a')) pickRow(data);
  };
  const onCellKeyDown = (pressed: CellKeyDownEvent<TableRow> | FullWidthCellKeyDownEvent<TableRow>): void => {
    const { event, data } = pressed;
    if (isEnterKey(event)) {
      const link = (event?.target as Element).querySelector('a');
      if (link) link.click();
      else pickRow(data);
    }
  };

  return (
    <Grid<TableRow>
      label={label}
      columnDefs={columnDefs}
      rowData={rows}
      pinnedBottomRowData={footRows}
      suppressMultiSort
      suppressMovableColumns
      tooltipShowMode="whenTruncated"
      onCellClicked={onCellClicked}
      onCellKeyDown={onCellKeyDown}
      sorts={sorts}
      onSort={setSortText}
    />
  );
}
