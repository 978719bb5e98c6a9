import { Button } from '@blueprintjs/core';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useNavigate } from 'react-router';
import { rankingAmount } from '../../../contract/trade/figures.ts';
import { pivotRequestSchema, type PivotLayout } from '../../../contract/trade/pivot.ts';
import type { Selection } from '../../../contract/trade/query.ts';
import { useCall } from '../../client/api/index.ts';
import { useParam, useParamsEdit, useViewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { withLocale } from '../../client/locale-path.ts';
import { host } from '../../client/host/index.ts';
import { formatSpan } from '../../client/format.ts';
import { toClipboardText } from '../../ui/grid/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { toast, toastFailure } from '../../client/toast.ts';
import { ExportTableButton } from '../exports/index.ts';
import { ChartPanel, useScope, View } from '../views/index.ts';
import { drawRange } from './chart.ts';
import { layoutParams, readLayout } from './layout-url.ts';
import { LayoutBar } from './LayoutBar.tsx';
import './pivot.css';
import { PivotGrid } from './PivotGrid.tsx';
import { Sheet, type Range } from './sheet.ts';

const OPENING_FIELDS = ['partner', 'reporter', 'product', 'hs', 'exporter', 'importer'] as const;

function openingLayout({ stated, total }: Selection): Pick<PivotLayout, 'down' | 'across' | 'values'> {
  const down = OPENING_FIELDS.find((field) => stated[field]) ?? 'flow';
  return { down: [down], across: ['year'], values: [{ measure: rankingAmount(total), as: 'amount' }] };
}

function Remarks({ sheet: { layout, pivot } }: { sheet: Sheet }) {
  const { t } = useTranslation();
  const periods = formatSpan(pivot.compared[0], pivot.compared.at(-1));
  const hasChange = layout.values.some(({ as }) => as === 'change');
  const hasQuantity = layout.values.some(({ measure }) => measure === 'quantity');
  return [
    t('pivot.hint'),
    hasChange && (pivot.compared.length > 0 ? t('pivot.changeExplained', { periods }) : t('views.noComparison')),
    hasQuantity && !pivot.unit && ![...layout.down, ...layout.across].includes('unit') && t('pivot.mixedUnits'),
    layout.values.some(({ measure }) => measure === 'price') && t('pivot.priceExplained'),
  ]
    .filter(Boolean)
    .join(' ');
}

function PivotView() {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useNavigate();
  const addressOf = useViewAddress();
  const editParams = useParamsEdit();
  const { filter, priceBasis, currency, selection, caption } = useScope();
  const [heat, setHeat] = useParam('heat');
  const layout = readLayout(useLocation().search, openingLayout(selection));
  const { data, dataInput, isStale, failure, refetch } = useCall(
    'pivot',
    { filter, priceBasis, currency, layout },
    { quiet: true },
  );
  const sheet = useMemo(
    () => data && new Sheet(data, pivotRequestSchema.parse(dataInput), locale),
    [data, dataInput, locale],
  );
  // The grid starts anew with each arrangement, and a selection belongs to the one in which it was made.
  const arrangement = useMemo(() => JSON.stringify([sheet?.pivot.rows, sheet?.pivot.columns, sheet?.layout]), [sheet]);
  const [selected, setSelected] = useState<{ range?: Range; within: string }>();
  const range = selected?.within === arrangement ? selected.range : undefined;

  const copy = (): void => {
    if (!sheet) return;
    const text = toClipboardText(sheet.cellsOf(range ?? sheet.whole, t('views.new')));
    host.copyText(text).then(() => toast(t('records.copied')), toastFailure);
  };
  const [top, bottom, left, right] = range ? [...range.rows, ...range.columns] : [];
  const [row, first, last] = [sheet?.rows[top ?? -1], sheet?.columns[left ?? -1], sheet?.columns[right ?? -1]];
  const isWholeRow = left === 0 && right === (sheet?.columns.length ?? 0) - 1;
  const across = first?.place === last?.place ? first?.path : isWholeRow ? [] : undefined;
  const behind = top === bottom && row && across ? sheet?.filterOf(row.path, across) : undefined;
  const open = (): void => {
    if (behind) void navigate(withLocale(addressOf('records', { filter: behind }), locale));
  };

  const actions = (
    <>
      <Button
        size="small"
        variant="minimal"
        icon="th"
        text={t('pivot.cellRecords')}
        disabled={!behind}
        onClick={open}
      />
      <Button
        size="small"
        variant="minimal"
        icon="duplicate"
        text={range ? t('pivot.copyRange') : t('pivot.copyAll')}
        disabled={!sheet}
        onClick={copy}
      />
      <ExportTableButton
        name={`${t('pivot.title')} ${caption}`}
        request={(format) => ({
          kind: 'table',
          format,
          language: locale,
          query: { filter, priceBasis, currency },
          pivot: layout,
        })}
      />
    </>
  );
  return (
    <>
      <LayoutBar
        layout={layout}
        onChange={(change) => {
          // The address may be a click ahead of what is drawn.
          const now = readLayout(location.search, openingLayout(selection));
          editParams(layoutParams({ ...now, ...(typeof change === 'function' ? change(now) : change) }));
        }}
        heat={heat !== 'off'}
        onHeat={(isOn) => setHeat(isOn ? undefined : 'off')}
      />
      <Panel
        title={t('pivot.table')}
        hint={sheet && !failure && t('views.rowCount', { count: sheet.rows.filter(({ isTotal }) => !isTotal).length })}
        busy={isStale && !failure}
        actions={actions}
        footer={sheet && !failure && <Remarks sheet={sheet} />}
      >
        {failure && <FailedState failure={failure} onRetry={refetch} />}
        {!failure && !sheet && <LoadingState />}
        {!failure && sheet && (
          <PivotGrid
            key={arrangement}
            sheet={sheet}
            heat={heat !== 'off'}
            onSelect={(next) => setSelected({ range: next, within: arrangement })}
            onCopy={copy}
            onOpen={open}
          />
        )}
      </Panel>
      {!failure && (
        <ChartPanel
          title={t('pivot.chart')}
          sources={[{ answer: sheet, busy: isStale, failure, refetch }]}
          draw={([drawn], pen) => drawRange(drawn, chartedRange(drawn, range), pen)}
        />
      )}
    </>
  );
}

/** One figure makes no chart, so a lone cell stands for its row, or for its column where nothing runs across. */
function chartedRange({ whole, layout, columns }: Sheet, range: Range | undefined): Range {
  if (!range) return whole;
  const [[top, bottom], [left, right]] = [range.rows, range.columns];
  if (top < bottom || left < right) return range;
  if (layout.across.length === 0) return { ...range, rows: whole.rows };
  return { ...range, columns: [columns[left]?.valueIndex ?? 0, whole.columns[1]] };
}

export function PivotPage() {
  const { t } = useTranslation();
  return (
    <View title={t('pivot.title')}>
      <PivotView />
    </View>
  );
}
