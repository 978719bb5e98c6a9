import {
  CellApiModule,
  CellStyleModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  CustomFilterModule,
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
} from 'ag-grid-community';
import { AgGridReact, type AgGridReactProps } from 'ag-grid-react';
import { useTranslation } from 'react-i18next';
import { ROW_HEIGHT } from './sizes.ts';

const MODULES = [
  ...[ClientSideRowModelModule, InfiniteRowModelModule, PinnedRowModule, RowSelectionModule, CustomFilterModule],
  ...[CellStyleModule, RowStyleModule, TooltipModule, LocaleModule],
  ...[CellApiModule, ColumnApiModule, RenderApiModule, RowApiModule, ScrollApiModule],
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

/** AG Grid in the app's colours and language. Cells show text as text: no column here renders HTML. */
export function Grid<Row>({ label, ...options }: AgGridReactProps<Row> & { label: string }) {
  const { t, i18n } = useTranslation();
  return (
    <div className="grid">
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
        onGridReady={({ api }) => api.setGridAriaProperty('label', label)}
        {...options}
      />
    </div>
  );
}
