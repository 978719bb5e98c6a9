import { rankingAmount } from '../../contract/trade/figures.ts';
import { pivotRequestSchema, type PivotLayout } from '../../contract/trade/pivot.ts';
import { isMonth } from '../../contract/trade/periods.ts';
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

export function openingLayout({
  selection: { stated, total, covered },
  filter,
  params,
}: ViewScope): Pick<PivotLayout, 'down' | 'across' | 'values'> {
  const down = [partnerFieldOf(filter), ...OPENING_FIELDS].find((field) => stated[field]) ?? 'flow';
  // Twelve months by year would be one column, or two parts of years.
  const isShort = params.period !== undefined && covered.length <= 12 && covered.every(isMonth);
  return {
    down: [down],
    across: [isShort ? 'quarter' : 'year'],
    values: [{ measure: rankingAmount(total), as: 'amount' }],
  };
}

export const layoutIn = (scope: ViewScope): PivotLayout =>
  readLayout(withParams('', scope.params), openingLayout(scope));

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
