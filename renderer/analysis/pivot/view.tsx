import { Button } from '@blueprintjs/core';
import { useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { chartedCells } from '../../../presentation/pivot/cells.ts';
import { layoutParams, readLayout } from '../../../presentation/pivot/layout-url.ts';
import { Sheet, type Range } from '../../../presentation/pivot/sheet.ts';
import { layoutIn, openingLayout, pivotView } from '../../../presentation/views/pivot.ts';
import type { Asked } from '../../client/api/index.ts';
import { useParamsEdit, useViewAddress } from '../../client/filter/index.ts';
import { copyCells } from '../../ui/grid/index.ts';
import { Answered, defineLook, PanelFrame, useScope, type ViewScreen } from '../panels/index.ts';
import { LayoutBar } from './LayoutBar.tsx';
import { PivotGrid } from './PivotGrid.tsx';
import './pivot.css';
import { hasCompared } from '../../../presentation/pivot/table.ts';
import { periodOf } from '../../../presentation/panels/index.ts';

function Remarks({ sheet: { layout, pivot } }: { sheet: Sheet }) {
  const { t } = useTranslation();
  const hasQuantity = layout.values.some(({ measure }) => measure === 'quantity');
  return [
    t('pivot.hint'),
    hasCompared(layout) && t('pivot.changeExplained'),
    hasQuantity && !pivot.unit && ![...layout.down, ...layout.across].includes('unit') && t('pivot.mixedUnits'),
    layout.values.some(({ measure }) => measure === 'price') && t('pivot.priceExplained'),
    layout.values.some(({ measure }) => isFieldRef(measure)) && t('pivot.fieldsExplained'),
  ]
    .filter(Boolean)
    .join(' ');
}

function Arranger() {
  const scope = useScope();
  const editParams = useParamsEdit();
  return (
    <LayoutBar
      layout={layoutIn(scope)}
      onChange={(change) => {
        // The address may be a click ahead of what is drawn.
        const now = readLayout(location.search, openingLayout(scope));
        editParams(layoutParams({ ...now, ...(typeof change === 'function' ? change(now) : change) }));
      }}
      heat={scope.params.heat !== 'off'}
      onHeat={(isOn) => editParams({ heat: isOn ? undefined : 'off' })}
    />
  );
}

function PivotTable({ asked }: { asked: Asked<Sheet> }) {
  const scope = useScope();
  const { t, locale, params, hold } = scope;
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
    if (sheet) copyCells(sheet.cellsOf(range ?? sheet.whole, t('views.new')));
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
      hint={
        sheet &&
        `${periodOf(scope)} · ${t('views.rowCount', { count: sheet.rows.filter(({ isTotal }) => !isTotal).length })}`
      }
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

export const pivotScreen: ViewScreen = {
  ...pivotView,
  looks: { pivot: defineLook<object, Sheet>({ render: (asked) => <PivotTable asked={asked} /> }) },
  widgets: { arranger: <Arranger /> },
};
