import { Button, Callout } from '@blueprintjs/core';
import type { GridApi, RowSelectionOptions } from 'ag-grid-community';
import { useEffect, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MESSAGE_PREFIX } from '../../../../contract/core/messages.ts';
import { isFieldRef } from '../../../../contract/trade/field-refs.ts';
import { soleQuantity } from '../../../../contract/trade/figures.ts';
import type { Figures, Filter } from '../../../../contract/trade/query.ts';
import type { TradeRecord } from '../../../../contract/trade/record.ts';
import { joinList, splitList } from '../../../../presentation/filter/address-lists.ts';
import type { Failure } from '../../../client/failure.ts';
import { useCall } from '../../../client/api/index.ts';
import { useAppSelector } from '../../../client/api/store.ts';
import { FieldList } from '../../../../presentation/words/field-list.ts';
import { useParam } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { Grid } from '../../../ui/grid/Grid.tsx';
import { copyRows, isEnterKey, sortOfColumn, useWheelByRows, widthForNumber } from '../../../ui/grid/index.ts';
import { FailedState } from '../../../ui/states.tsx';
import { ExportTableButton } from '../../exports/index.ts';
import { PanelFrame, useQuery, useScope, useScopeUnits } from '../../panels/index.ts';
import { ColumnChooser } from './ColumnChooser.tsx';
import { ColumnFilter } from './ColumnFilter.tsx';
import {
  briefText,
  columnChoices,
  columnDef,
  columnsInOrder,
  fieldsToAsk,
  leastWidth,
  recordSortIn,
  valueIn,
  visibleColumns,
} from './columns.ts';
import { useRecordCopies } from './copy.ts';
import { MarksContext, OutliersButton, useMarks } from './marks.tsx';
import { recordBlocks } from './record-blocks.ts';
import { RecordDetails } from './RecordDetails.tsx';

type Row = Partial<TradeRecord>;

const BLOCK_ROWS = 200;
const NO_FIELDS = new FieldList();
const SELECTION: RowSelectionOptions<Row> = {
  mode: 'multiRow',
  checkboxes: false,
  headerCheckbox: false,
  enableClickSelection: true,
};

const ROW_CLASSES = { 'loading-row': ({ data }: { data?: Row }) => data === undefined };

/** `declared` is the total in the view's currency, if that is not the dollar. */
function totalRow(total: Figures, declared: Figures | undefined, label: string): Row {
  const { valueUsd, weightKg } = total;
  return { date: label, valueUsd, value: declared?.valueUsd, weightKg, ...soleQuantity(total) };
}

/** Every record of the view. The server sorts, filters and pages; the grid holds only the blocks near the screen. */
export function RecordsTable() {
  const { t } = useTranslation();
  const locale = useLocale();
  const { filter, caption, fields: listed, selection: lastKnown } = useScope();
  const { data: selection = lastKnown, isStale } = useCall('selection', { filter }, { quiet: true });
  const units = useScopeUnits();
  const { answer, busy } = useQuery(units.currency ? {} : null);
  const declared = units.currency && !busy ? answer?.result.total : undefined;
  const [sortText, setSortText] = useParam('order');
  const sort = useMemo(() => recordSortIn(sortText), [sortText]);
  const [choices, setChoices] = useState(columnChoices.read);
  const [attempt, setAttempt] = useState(0);
  const [failure, setFailure] = useState<Failure>();
  const [withheld, setWithheld] = useState(0);
  const [hasSelected, setHasSelected] = useState(false);
  const [opened, setOpened] = useState<{ record: TradeRecord; among: object }>();
  const grid = useRef<GridApi<Row>>(null);
  const [body, setBody] = useState<HTMLElement | null>(null);
  useWheelByRows(body, selection.total.records - withheld);

  // A trial's records come without further fields, and are still to be shown.
  const [onTrial, setOnTrial] = useState<Filter>();
  const fields = onTrial === filter ? NO_FIELDS : listed;
  const scope = useMemo(() => ({ ...units, fields, locale }), [units, fields, locale]);
  const visible = useMemo(() => visibleColumns(choices, selection, scope), [choices, selection, scope]);
  const wanted = joinList(fieldsToAsk(visible, scope));

  const revision = useAppSelector(({ frame }) => frame.tradeChanges) + attempt;
  const { marks, loadMarks } = useMarks(revision);
  const request = useMemo(
    () => ({ filter, sort, locale, ...units, fields: splitList(wanted).filter(isFieldRef) }),
    [filter, sort, locale, units, wanted],
  );
  const copies = useRecordCopies(request);
  const datasource = useMemo(() => {
    const onOutcome = (failed?: Failure): void =>
      failed?.key === `${MESSAGE_PREFIX}trialHasNoFields` && wanted && onTrial !== filter
        ? setOnTrial(filter)
        : setFailure(failed);
    return { revision, ...recordBlocks(request, onOutcome, loadMarks, setWithheld) };
  }, [request, filter, wanted, onTrial, revision, loadMarks]);
  useEffect(() => {
    if (grid.current?.isDestroyed() !== false) return;
    grid.current.deselectAll();
    grid.current.ensureIndexVisible(0);
  }, [datasource]);
  const total = useMemo(() => totalRow(selection.total, declared, t('views.total')), [selection, declared, t]);
  const totals = useMemo(() => [isStale ? {} : total], [isStale, total]);
  const columnDefs = useMemo(
    () =>
      columnsInOrder(scope).map((column) => {
        const sum = valueIn(total, column);
        return {
          ...columnDef(column, filter, sum, scope),
          ...sortOfColumn(sort, column),
          filter: ColumnFilter,
          minWidth:
            typeof sum === 'number'
              ? widthForNumber(briefText(column, sum, sum, scope))
              : leastWidth(column, selection),
          hide: !visible.includes(column),
        };
      }),
    [visible, filter, sort, total, selection, scope],
  );

  const open = (row: Row | undefined): void => {
    if (row?.id !== undefined) setOpened({ record: row as TradeRecord, among: datasource });
  };

  const actions = (
    <>
      <OutliersButton />
      <Button
        size="small"
        variant="minimal"
        icon="duplicate"
        text={t('records.copy')}
        disabled={!hasSelected}
        onClick={() => grid.current && copyRows(grid.current, copies)}
      />
      <ColumnChooser
        visible={visible}
        choices={choices}
        onChange={(next) => {
          columnChoices.write(next);
          setChoices(next);
        }}
      />
      <ExportTableButton
        name={`${t('views.titles.records')} ${caption}`}
        request={(format) => ({
          kind: 'records',
          format,
          filter,
          sort,
          ...units,
          layout: { columns: visible, language: locale },
        })}
      />
    </>
  );
  return (
    <PanelFrame className="records-panel" hint={t('records.hint')} actions={actions}>
      {withheld > 0 && (
        <Callout className="records-withheld" compact icon="lock">
          {t('records.withheld', { count: withheld })}
        </Callout>
      )}
      <MarksContext value={marks}>
        <div ref={setBody} className="records-body">
          {failure ? (
            <FailedState
              failure={failure}
              onRetry={() => {
                setFailure(undefined);
                setAttempt(attempt + 1);
              }}
            />
          ) : (
            <Grid<Row>
              label={t('records.title')}
              rowModelType="infinite"
              datasource={datasource}
              cacheBlockSize={BLOCK_ROWS}
              maxBlocksInCache={50}
              blockLoadDebounceMillis={80}
              columnDefs={columnDefs}
              pinnedBottomRowData={totals}
              rowSelection={SELECTION}
              rowClassRules={ROW_CLASSES}
              onFirstDataRendered={({ api }) => (grid.current = api)}
              suppressMovableColumns
              onRowClicked={({ data }) => open(data)}
              onCellKeyDown={({ event, data }) => isEnterKey(event) && open(data)}
              copiesFrom={copies}
              onSelectionChanged={({ api }) => setHasSelected(api.getSelectedNodes().length > 0)}
              sorts={sort}
              onSort={setSortText}
            />
          )}
          {opened?.among === datasource && (
            <RecordDetails record={opened.record} onClose={() => setOpened(undefined)} />
          )}
        </div>
      </MarksContext>
    </PanelFrame>
  );
}
