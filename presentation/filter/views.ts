import type { Filter } from '../../contract/trade/query.ts';
import { parseFilter, toSearch, withFilter, withParams } from './url.ts';

/** The analysis views, below /my-database. They share one filter. */
export const VIEW_PATHS = {
  products: 'my-product',
  records: 'trade-details',
  trend: 'market-trend',
  market: 'market-trend/detailed-market-analysis',
  country: 'country',
  trader: 'trader',
  company: 'trader/enterprise-details',
  manufacturer: 'manufacturer',
  ports: 'portStatistical',
  originPlaces: 'originPlacesStatistical',
  transport: 'transportationStatistical',
  byField: 'by-field',
  pivot: 'pivot',
  goods: 'hs-codes',
  keywords: 'keywords',
  flows: 'flows',
  balance: 'trade-balance',
  sourcing: 'find-companies',
  markets: 'market-finder',
  report: 'market-report',
} as const;
export type ViewName = keyof typeof VIEW_PATHS;

/** The price's basis and the currency shown follow the user too. */
const CARRIED_PARAMS = ['per', 'in'];

/** `path` has no locale prefix. */
export function isViewPath(path: string): boolean {
  return path === '/my-database' || Object.values(VIEW_PATHS).some((view) => path === `/my-database/${view}`);
}

/** It is no view, but opens filled in from the filter. */
export const GET_DATA_PATH = '/my-database/get-data';

export const takesFilter = (path: string): boolean => isViewPath(path) || path === GET_DATA_PATH;

/** The part of a query string that follows the user from view to view. */
export function carriedSearch(search: string, filter: Filter = parseFilter(search).filter): string {
  const carried = [...new URLSearchParams(search)].filter(([name]) => CARRIED_PARAMS.includes(name));
  return withFilter(toSearch(carried), filter);
}

export interface ViewTarget {
  /** Without it, the present filter. */
  filter?: Filter;
  params?: Record<string, string | undefined>;
}

/** The address of a view, coming from a page whose query string is `search`. */
export function viewAddress(view: ViewName, search: string, { filter, params = {} }: ViewTarget = {}): string {
  return `/my-database/${VIEW_PATHS[view]}${withParams(carriedSearch(search, filter), params)}`;
}
