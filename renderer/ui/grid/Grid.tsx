import {
  CellApiModule,
  CellStyleModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  CustomFilterModule,
  EventApiModule,
  InfiniteRowModelModule,
  LocaleModule,
  PinnedRowModule,
  RenderApiModule,
  RowApiModule,
  RowSelectionModule,
  RowStyleModule,
  ScrollApiModule,
  themeQuartz,
  TooltipModule,
  type GridApi,
} from 'ag-grid-community';
import { AgGridReact, type AgGridReactProps } from 'ag-grid-react';
import { useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { RowSource } from './cell-range.ts';
import { showExactFigure } from './exact-figure.ts';
import { LASTING_HEADER } from './header.ts';
import { ROW_HEIGHT } from './sizes.ts';
import { useSort, type GridSort } from './sort.ts';
import { useCellRange } from './use-cell-range.ts';

const MODULES = [
  ...[ClientSideRowModelModule, InfiniteRowModelModule, PinnedRowModule, RowSelectionModule, CustomFilterModule],
  ...[CellStyleModule, RowStyleModule, TooltipModule, LocaleModule],
  ...[CellApiModule, ColumnApiModule, EventApiModule, RenderApiModule, RowApiModule, ScrollApiModule],
];

const THEME = themeQuartz.withParams({
  fontFamily: 'inherit',
  fontSize: 12.5,
  dataFontSize: 12.5,
  headerFontSize: 12,
  headerFontWeight: 600,
  browserColorScheme: 'inherit',
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--border)',
  chromeBackgroundColor: 'var(--surface-sunken)',
  headerTextColor: 'var(--text-muted)',
  rowBorder: { color: 'var(--border-soft)' },
  rowHoverColor: 'var(--surface-hover)',
  wrapperBorder: false,
  wrapperBorderRadius: 0,
  menuBackgroundColor: 'var(--surface-raised)',
  cellHorizontalPadding: 8,
  rowHeight: ROW_HEIGHT,
  headerHeight: 32,
  iconSize: 14,
});

interface GridProps<Row> extends AgGridReactProps<Row>, Partial<GridSort> {
  label: string;
  copiesFrom?: RowSource<Row>;
}

/** AG Grid in the app's colours and language. Cells show text as text: no column here renders HTML. */
export function Grid<Row>({ label, copiesFrom, sorts, onSort, ...options }: GridProps<Row>) {
  const { t, i18n } = useTranslation();
  const range = useCellRange<Row>();
  const defaultColDef = useMemo(() => ({ ...range.defaultColDef, ...LASTING_HEADER }), [range]);
  const [ready, setReady] = useState<GridApi<Row>>();
  const onSortChanged = useSort(ready, { sorts, onSort });
  useEffect(() => range.clear(), [range, options.datasource]);
  return (
    <div className="grid" {...range.handlers(Boolean(options.rowSelection), copiesFrom)}>
      <AgGridReact<Row>
        // The grid reads its texts once.
        key={i18n.language}
        modules={MODULES}
        theme={THEME}
        localeText={t('grid', { returnObjects: true })}
        popupParent={document.body}
        animateRows={false}
        rowBuffer={2}
        suppressDragLeaveHidesColumns
        tooltipShowDelay={400}
        defaultColDef={defaultColDef}
        onCellMouseOver={showExactFigure}
        onGridReady={({ api }) => {
          api.setGridAriaProperty('label', label);
          range.attach(api);
          setReady(api);
        }}
        onSortChanged={onSortChanged}
        {...options}
      />
    </div>
  );
}
