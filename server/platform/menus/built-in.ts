import type { Permission } from '../../../contract/core/call.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { permissionOf } from '../../../contract/platform/kit/index.ts';
import { RESOURCES } from '../../../contract/resources.ts';
import { TEXTS } from '../../../contract/texts/index.ts';

interface Entry {
  name: string;
  path: string;
  icon: string;
  title: Translated;
  permission?: Permission;
  /** Only the desktop app can offer it, for a workspace on its own computer. */
  needsLocal?: true;
}

interface Folder extends Entry {
  pages: Entry[];
  /** A local workspace has only its owner, and no use for it. */
  needsAccounts?: true;
}

type Name = keyof typeof TEXTS.menus.entries;

function page(name: Name, path: string, icon: string, permission?: Permission): Entry {
  return { name, path, icon, title: TEXTS.menus.entries[name], permission };
}

/** A folder of the back office: the resources that name it, then its other pages. */
function office(name: Name, icon: string, ...others: Entry[]): Folder {
  const lists = RESOURCES.filter(({ folder }) => folder === name).map((resource) => ({
    name: `admin-${resource.name}`,
    path: resource.name,
    icon: resource.icon,
    title: resource.title,
    permission: permissionOf(resource, 'list'),
  }));
  return { ...page(name, '/admin', icon), pages: [...lists, ...others], needsAccounts: true };
}

/** The menu as it comes. Staff can rename, move and hide its entries, and add their own. */
export const BUILT_IN_MENU: Folder[] = [
  {
    ...page('MyDatabase', '/my-database', 'database'),
    pages: [
      page('MyProduct', 'my-product', 'cube'),
      page('TradeDetails', 'trade-details', 'th'),
      page('MarketTrend', 'market-trend', 'timeline-line-chart'),
      page('MarketAnalysis', 'market-trend/detailed-market-analysis', 'heat-grid'),
      page('Country', 'country', 'globe'),
      page('Trader', 'trader', 'office'),
      page('Manufacturer', 'manufacturer', 'build'),
      page('Ports', 'portStatistical', 'cargo-ship'),
      page('OriginPlaces', 'originPlacesStatistical', 'map-marker'),
      page('Transport', 'transportationStatistical', 'truck'),
    ],
  },
  {
    ...page('Analysis', '/my-database', 'lightbulb'),
    pages: [
      page('ByField', 'by-field', 'horizontal-bar-chart-desc'),
      page('Pivot', 'pivot', 'pivot-table'),
      page('MarketFinder', 'market-finder', 'geosearch'),
      page('Sourcing', 'find-companies', 'search-around'),
      page('Shortlists', 'shortlists', 'bookmark'),
      page('Flows', 'flows', 'flows'),
      page('HsCodes', 'hs-codes', 'diagram-tree'),
      page('Keywords', 'keywords', 'search-text'),
      page('Balance', 'trade-balance', 'comparison'),
      page('Report', 'market-report', 'manual'),
      page('Boards', 'boards', 'control'),
    ],
  },
  {
    ...page('Data', '/my-database', 'folder-open'),
    pages: [
      page('GetData', 'get-data', 'cloud-download', 'trade:import:run'),
      page('Import', 'import', 'import', 'trade:import:run'),
      page('Imports', 'imports', 'history', 'trade:import:run'),
      page('Rates', 'rates', 'exchange', 'trade:rates:edit'),
      page('Names', 'names', 'git-merge', 'trade:names:edit'),
      page('Fields', 'fields', 'function'),
      { ...page('Sql', 'sql', 'console', 'trade:records:all'), needsLocal: true },
      page('BulkExport', 'bulk-export', 'export'),
    ],
  },
  {
    ...page('Shop', '/', 'shop'),
    needsAccounts: true,
    pages: [
      page('EShop', '/eShop', 'shop'),
      page('Purchases', '/my-database/my-purchases', 'unlock'),
      page('MyNews', '/my-database/my-news', 'document'),
      page('MyWebinars', '/my-database/my-webinar', 'video'),
      page('MyForecasts', '/prediction', 'predictive-analysis'),
      page('Opportunities', '/my-database/opportunities', 'flag'),
      page('MyCollection', '/my-collection', 'star-empty'),
      page('MyOrders', '/order/my-order', 'list-detail-view'),
      page('MyCoupons', '/coupon/my-coupon', 'tag'),
    ],
  },
  {
    ...page('Account', '/', 'person'),
    needsAccounts: true,
    pages: [
      page('Profile', '/personal-information', 'id-number'),
      page('Messages', '/message-center', 'inbox'),
      page('MySchedule', '/schedule/my-schedule', 'calendar'),
      page('Feedback', '/feedback', 'chat'),
      page('Contact', '/contact-us', 'envelope'),
    ],
  },
  office('Catalogue', 'cube'),
  office('Sales', 'chart', page('Overview', 'overview', 'chart', 'shop:overview:list')),
  office('Content', 'document'),
  office('People', 'people'),
  office('Service', 'headset'),
  office(
    'System',
    'cog',
    page('SignInSettings', 'sign-in', 'key', 'system:config:query'),
    page('ApiDocs', '/api-docs', 'code', 'system:config:query'),
  ),
];
