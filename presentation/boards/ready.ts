import type { Pin } from '../../contract/analysis/boards/index.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { viewAddress, type ViewName } from '../filter/views.ts';
import { heightOfTile, type Params } from '../panels/index.ts';
import { I18N } from '../words/i18n.ts';

export const READY_BOARDS = ['product', 'market', 'company'] as const;
export type ReadyBoard = (typeof READY_BOARDS)[number];

type Placed = [view: ViewName, panel: string, width: number, params?: Params];

/** `subject` is the flow of a product or a market, or a company's name. */
function placed(kind: ReadyBoard, subject: string): Placed[] {
  if (kind === 'company') {
    const panels = {
      headline: 12,
      amountTrend: 7,
      priceTrend: 5,
      productsRanking: 6,
      marketsRanking: 6,
      network: 12,
      table: 12,
    };
    return Object.entries(panels).map(([panel, width]) => [
      'company',
      panel,
      width,
      { name: subject, table: 'companies' },
    ]);
  }
  const traders = { side: subject === 'import' ? 'importer' : 'exporter' };
  return [
    ['trend', 'headline', 12],
    ['trend', 'amountTrend', 7],
    kind === 'product' ? ['trend', 'priceTrend', 5] : ['products', 'ranking', 5, { layout: 'ranking' }],
    ['country', 'ranking', 6],
    ['market', 'growth', 6],
    ['country', 'overTime', 6],
    kind === 'product' ? ['trend', 'change', 6] : ['country', 'map', 6],
    ['trend', 'whatChanged', 5],
    ['trend', 'drivers', 7],
    ['trader', 'ranking', 12, traders],
    ['country', 'table', 12],
  ];
}

/** A tile of a view that has no filter of its own. */
export function tileOf([view, panel, width, params]: Placed, title: string): Pin {
  return {
    path: viewAddress(view, '', { params }),
    panel,
    title,
    width,
    height: heightOfTile(panel) ?? (panel === 'table' ? 13 : 10),
  };
}

/** The tiles of a ready board. Its shared filter says which product or market they show. */
export function readyTiles(kind: ReadyBoard, subject: string, locale: Locale): Pin[] {
  const { t } = I18N[locale];
  const titles: Partial<Record<string, string>> = {
    headline: t('views.headline'),
    amountTrend: t('views.trendOf', { metric: t('views.metrics.valueUsd') }),
    priceTrend: t('views.trendOf', { metric: t('views.metrics.price') }),
    change: t('documents.sections.change'),
    growth: t('views.growthBy.partner'),
    overTime: t('views.overTime'),
    map: t('views.map'),
    network: t('flows.network'),
    table: t('views.breakdown'),
  };
  return placed(kind, subject).map((tile) => tileOf(tile, titles[tile[1]] ?? t('views.largest')));
}
