import { Button } from '@blueprintjs/core';
import { useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { rankingAmount } from '../../../contract/trade/figures.ts';
import { pivotRequestSchema, type PivotLayout } from '../../../contract/trade/pivot.ts';
import type { Selection } from '../../../contract/trade/query.ts';
import type { Asked } from '../../client/api/index.ts';
import { useParamsEdit, useViewAddress, withParams } from '../../client/filter/index.ts';
import { formatSpan } from '../../client/format.ts';
import { host } from '../../client/host/index.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { toast, toastFailure } from '../../client/toast.ts';
import { toClipboardText } from '../../ui/grid/index.ts';
import {
  Answered,
  definePanel,
  fieldMetricsOf,
  PanelFrame,
  paramOption,
  useScope,
  type Asking,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';
import { cellsIn, chartedCells } from '../../../presentation/pivot/cells.ts';
import { drawCells } from '../../../presentation/pivot/chart.ts';
import { layoutParams, readLayout } from '../../../presentation/pivot/layout-url.ts';
import { LayoutBar } from './LayoutBar.tsx';
import { PivotGrid } from './PivotGrid.tsx';
import { Sheet, type Range } from '../../../presentation/pivot/sheet.ts';
import './pivot.css';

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
    layout.values.some(({ measure }) => isFieldRef(measure)) && t('pivot.fieldsExplained'),
  ]
    .filter(Boolean)
    .join(' ');
}

const layoutIn = ({ params, selection }: ViewScope): PivotLayout =>
  readLayout(withParams('', params), openingLayout(selection));

const PIVOT = {
  options: { layout: { read: layoutIn, pinned: (scope: ViewScope) => layoutParams(layoutIn(scope)) } },
  async ask({
    filter,
    priceBasis,
    currency,
    layout,
    locale,
    fields,
    read,
  }: Asking & { layout: PivotLayout }): Promise<Sheet> {
    const request = { filter, priceBasis, currency, layout };
    const metrics = fieldMetricsOf(
      layout.values.map(({ measure }) => measure),
      fields,
      locale,
    );
    return new Sheet(await read('pivot', request), pivotRequestSchema.parse(request), locale, metrics);
  },
};

function Arranger() {
  const scope = useScope();
  const editParams = useParamsEdit();
  return (
    <LayoutBar
      layout={layoutIn(scope)}
      onChange={(change) => {
        // The address may be a click ahead of what is drawn.
        const now = readLayout(location.search, openingLayout(scope.selection));
        editParams(layoutParams({ ...now, ...(typeof change === 'function' ? change(now) : change) }));
      }}
      heat={scope.params.heat !== 'off'}
      onHeat={(isOn) => editParams({ heat: isOn ? undefined : 'off' })}
    />
  );
}

function PivotTable({ asked }: { asked: Asked<Sheet> }) {
  const { t, locale, params, hold } = useScope();
  const navigate = useNavigate();
  const addressOf = useViewAddress();
  const sheet = asked.answer;
  // The grid starts anew with each arrangement, and a selection belongs to the one in which it was made.
  const arrangement = useMemo(() => JSON.stringify([sheet?.pivot.rows, sheet?.pivot.columns, sheet?.layout]), [sheet]);
  const [selected, setSelected] = useState<{ range?: Range; within: string }>();
  const range = selected?.within === arrangement ? selected.range : undefined;
  const cells = sheet && range && JSON.stringify(chartedCells(sheet, range));
  useEffect(() => hold({ cells }), [hold, cells]);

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
    </>
  );
  return (
    <PanelFrame
      hint={sheet && t('views.rowCount', { count: sheet.rows.filter(({ isTotal }) => !isTotal).length })}
      actions={actions}
      footer={sheet && <Remarks sheet={sheet} />}
    >
      <Answered asked={asked}>
        {(shown) => (
          <PivotGrid
            key={arrangement}
            sheet={shown}
            heat={params.heat !== 'off'}
            onSelect={(next) => setSelected({ range: next, within: arrangement })}
            onCopy={copy}
            onOpen={open}
          />
        )}
      </Answered>
    </PanelFrame>
  );
}

const tablePanel = definePanel({
  id: 'table',
  title: ({ t }) => t('pivot.table'),
  ...PIVOT,
  exported: (_, format, { filter, priceBasis, currency, layout, locale }) => ({
    kind: 'table',
    format,
    language: locale,
    query: { filter, priceBasis, currency },
    pivot: layout,
  }),
  render: (asked) => <PivotTable asked={asked} />,
});

const chartPanel = definePanel({
  id: 'chart',
  title: ({ t }) => t('pivot.chart'),
  options: { ...PIVOT.options, cells: paramOption('cells', cellsIn) },
  ask: (asking) => PIVOT.ask(asking),
  chart: (sheet, pen) => drawCells(sheet, pen.cells, pen),
  hides: ({ failure }) => failure !== undefined,
});

export const pivotView: ViewDeclaration = {
  title: ({ t }) => t('pivot.title'),
  parts: [<Arranger />, tablePanel, chartPanel],
};
