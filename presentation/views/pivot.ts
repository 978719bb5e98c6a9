import { rankingAmount } from '../../contract/trade/figures.ts';
import { pivotRequestSchema, type PivotLayout } from '../../contract/trade/pivot.ts';
import type { Filter, Selection } from '../../contract/trade/query.ts';
import { withParams } from '../filter/url.ts';
import {
  definePanel,
  fieldMetricsOf,
  paramOption,
  type Asking,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';
import { cellsIn } from '../pivot/cells.ts';
import { drawCells } from '../pivot/chart.ts';
import { layoutParams, readLayout } from '../pivot/layout-url.ts';
import { Sheet } from '../pivot/sheet.ts';
import { partnerFieldOf } from '../../contract/trade/sides.ts';
import { pivotTable } from '../pivot/table.ts';

const OPENING_FIELDS = ['reporter', 'product', 'hs', 'exporter', 'importer'] as const;

export function openingLayout(
  { stated, total }: Selection,
  filter: Filter = {},
): Pick<PivotLayout, 'down' | 'across' | 'values'> {
  const down = [partnerFieldOf(filter), ...OPENING_FIELDS].find((field) => stated[field]) ?? 'flow';
  return { down: [down], across: ['year'], values: [{ measure: rankingAmount(total), as: 'amount' }] };
}

export const layoutIn = ({ params, selection, filter }: ViewScope): PivotLayout =>
  readLayout(withParams('', params), openingLayout(selection, filter));

const PIVOT = {
  about: ({ layout }: { layout: PivotLayout }) => ({ by: [...layout.down, ...layout.across] }),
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
    const request = { filter, priceBasis, currency, layout, compare: 'samePeriod' as const };
    const metrics = fieldMetricsOf(
      layout.values.map(({ measure }) => measure),
      fields,
      locale,
    );
    return new Sheet(await read('pivot', request), pivotRequestSchema.parse(request), locale, metrics);
  },
};

const tablePanel = definePanel({
  id: 'table',
  title: ({ t }) => t('pivot.table'),
  ...PIVOT,
  exported: (_, format, { filter, priceBasis, currency, layout, locale }) => ({
    kind: 'table',
    format,
    language: locale,
    query: { filter, priceBasis, currency, compare: 'samePeriod' },
    pivot: layout,
  }),
  table: pivotTable,
  look: 'pivot',
});

const chartPanel = definePanel({
  id: 'chart',
  title: ({ t }) => t('pivot.chart'),
  options: { ...PIVOT.options, cells: paramOption('cells', cellsIn) },
  about: (setting) => PIVOT.about(setting),
  ask: (asking) => PIVOT.ask(asking),
  chart: (sheet, pen) => drawCells(sheet, pen.cells, pen),
  hides: ({ failure }) => failure !== undefined,
});

export const pivotView: ViewDeclaration = {
  title: ({ t }) => t('pivot.title'),
  parts: ['arranger', tablePanel, chartPanel],
};
