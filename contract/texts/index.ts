import type { Locale } from '../core/messages.ts';

/** One line for each file in `en/`, which gives its keys their types. */
export interface Texts {
  auth: typeof import('./en/auth.json');
  bulk: typeof import('./en/bulk.json');
  form: typeof import('./en/form.json');
  sample: typeof import('./en/sample.json');
  profile: typeof import('./en/profile.json');
  kit: typeof import('./en/kit.json');
  messages: typeof import('./en/messages.json');
  service: typeof import('./en/service.json');
  api: typeof import('./en/api.json');
  shop: typeof import('./en/shop.json');
  coupons: typeof import('./en/coupons.json');
  orders: typeof import('./en/orders.json');
  purchases: typeof import('./en/purchases.json');
  sales: typeof import('./en/sales.json');
  common: typeof import('./en/common.json');
  desktop: typeof import('./en/desktop.json');
  downloads: typeof import('./en/downloads.json');
  welcome: typeof import('./en/welcome.json');
  workspaces: typeof import('./en/workspaces.json');
  exports: typeof import('./en/exports.json');
  filter: typeof import('./en/filter.json');
  grid: typeof import('./en/grid.json');
  imports: typeof import('./en/imports.json');
  rates: typeof import('./en/rates.json');
  placeholders: typeof import('./en/placeholders.json');
  records: typeof import('./en/records.json');
  pages: typeof import('./en/pages.json');
  news: typeof import('./en/news.json');
  packs: typeof import('./en/packs.json');
  views: typeof import('./en/views.json');
  leads: typeof import('./en/leads.json');
  favourites: typeof import('./en/favourites.json');
  boards: typeof import('./en/boards.json');
  names: typeof import('./en/names.json');
  goods: typeof import('./en/goods.json');
  indicators: typeof import('./en/indicators.json');
  sourcing: typeof import('./en/sourcing.json');
  report: typeof import('./en/report.json');
  webinars: typeof import('./en/webinars.json');
  forecasts: typeof import('./en/forecasts.json');
  search: typeof import('./en/search.json');
  pivot: typeof import('./en/pivot.json');
  flows: typeof import('./en/flows.json');
  diagnostics: typeof import('./en/diagnostics.json');
  frame: typeof import('./en/frame.json');
}

const files = import.meta.glob<object>('./*/*.json', { eager: true, import: 'default' });

/** A key begins with the name of its file: `common.retry`. */
export function textsOf(locale: Locale): Record<string, object> {
  return Object.fromEntries(
    Object.entries(files).flatMap(([path, texts]) => {
      const [, folder, name] = /^\.\/(\w+)\/(.+)\.json$/.exec(path) ?? [];
      return folder === locale && name ? [[name, texts]] : [];
    }),
  );
}
