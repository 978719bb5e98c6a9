import type { Permission } from '../../../contract/core/call.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { permissionOf } from '../../../contract/platform/kit/index.ts';
import { RESOURCES } from '../../../contract/resources.ts';

interface Entry {
  name: string;
  path: string;
  icon: string;
  title: Translated;
  permission?: Permission;
}

interface Folder extends Entry {
  pages: Entry[];
  /** A local workspace has only its owner, and no use for it. */
  needsAccounts?: true;
}

const page = (name: string, path: string, icon: string, en: string, zh: string, permission?: Permission): Entry => ({
  name,
  path,
  icon,
  title: { en, zh },
  permission,
});

/** A folder of the back office: the resources that name it, then its other pages. */
function office(name: string, icon: string, en: string, zh: string, ...others: Entry[]): Folder {
  const lists = RESOURCES.filter(({ folder }) => folder === name).map((resource) =>
    page(
      `admin-${resource.name}`,
      resource.name,
      resource.icon,
      resource.title.en,
      resource.title.zh,
      permissionOf(resource, 'list'),
    ),
  );
  return { ...page(name, '/admin', icon, en, zh), pages: [...lists, ...others], needsAccounts: true };
}

/** The menu as it comes. Staff can rename, move and hide its entries, and add their own. */
export const BUILT_IN_MENU: Folder[] = [
  {
    ...page('MyDatabase', '/my-database', 'database', 'My Database', '我的数据库'),
    pages: [
      page('MyProduct', 'my-product', 'cube', 'My products', '我的产品'),
      page('TradeDetails', 'trade-details', 'th', 'Trade details', '贸易明细'),
      page('MarketTrend', 'market-trend', 'timeline-line-chart', 'Market trend', '市场趋势'),
      page('MarketAnalysis', 'market-trend/detailed-market-analysis', 'heat-grid', 'Market analysis', '市场分析'),
      page('Country', 'country', 'globe', 'Countries', '国家与地区'),
      page('Trader', 'trader', 'office', 'Traders', '贸易商'),
      page('Manufacturer', 'manufacturer', 'build', 'Manufacturers', '生产商'),
      page('Ports', 'portStatistical', 'cargo-ship', 'Ports', '口岸'),
      page('OriginPlaces', 'originPlacesStatistical', 'map-marker', 'Origin places', '货源地'),
      page('Transport', 'transportationStatistical', 'truck', 'Transport', '运输方式'),
    ],
  },
  {
    ...page('Analysis', '/my-database', 'lightbulb', 'Analysis', '深度分析'),
    pages: [
      page('Pivot', 'pivot', 'pivot-table', 'Pivot', '透视表'),
      page('Sourcing', 'find-companies', 'search-around', 'Find companies', '寻找供应商与买家'),
      page('Shortlists', 'shortlists', 'bookmark', 'Shortlists', '候选名单'),
      page('Flows', 'flows', 'flows', 'Flows', '贸易流向'),
      page('HsCodes', 'hs-codes', 'diagram-tree', 'HS codes', '海关编码'),
      page('Keywords', 'keywords', 'search-text', 'Keywords', '关键词统计'),
      page('Balance', 'trade-balance', 'comparison', 'Trade balance', '贸易差额'),
      page('Report', 'market-report', 'manual', 'Market report', '市场报告'),
      page('Boards', 'boards', 'control', 'Boards and alerts', '看板与提醒'),
    ],
  },
  {
    ...page('Data', '/my-database', 'folder-open', 'Data', '数据管理'),
    pages: [
      page('Import', 'import', 'import', 'Import files', '导入文件', 'trade:import:run'),
      page('Imports', 'imports', 'history', 'Import history', '导入历史', 'trade:import:run'),
      page('Rates', 'rates', 'exchange', 'Exchange rates', '汇率', 'trade:rates:edit'),
      page('Names', 'names', 'git-merge', 'Names', '名称合并', 'trade:names:edit'),
      page('BulkExport', 'bulk-export', 'export', 'Bulk export', '批量导出'),
    ],
  },
  {
    ...page('Shop', '/', 'shop', 'Shop', '商城'),
    needsAccounts: true,
    pages: [
      page('EShop', '/eShop', 'shop', 'Buy data', '购买数据'),
      page('Purchases', '/my-database/my-purchases', 'unlock', 'My purchases', '已购数据'),
      page('MyNews', '/my-database/my-news', 'document', 'My news', '我的资讯'),
      page('MyWebinars', '/my-database/my-webinar', 'video', 'My webinars', '我的研讨会'),
      page('MyForecasts', '/prediction', 'predictive-analysis', 'My forecasts', '我的价格预测'),
      page('Opportunities', '/my-database/opportunities', 'flag', 'Opportunities', '商机'),
      page('MyCollection', '/my-collection', 'star-empty', 'My favourites', '我的收藏'),
      page('MyOrders', '/order/my-order', 'list-detail-view', 'My orders', '我的订单'),
      page('MyCoupons', '/coupon/my-coupon', 'tag', 'My coupons', '我的优惠券'),
    ],
  },
  {
    ...page('Account', '/', 'person', 'My account', '我的账户'),
    needsAccounts: true,
    pages: [
      page('Profile', '/personal-information', 'id-number', 'Personal information', '个人信息'),
      page('Messages', '/message-center', 'inbox', 'Message centre', '消息中心'),
      page('MySchedule', '/schedule/my-schedule', 'calendar', 'My demos', '我的演示预约'),
      page('Feedback', '/feedback', 'chat', 'Give feedback', '意见反馈'),
      page('Contact', '/contact-us', 'envelope', 'Contact us', '联系我们'),
    ],
  },
  office('Catalogue', 'cube', 'Catalogue', '商品管理'),
  office(
    'Sales',
    'chart',
    'Sales',
    '销售管理',
    page('Overview', 'overview', 'chart', 'Sales overview', '销售概览', 'shop:overview:list'),
  ),
  office('Content', 'document', 'Content', '内容管理'),
  office('People', 'people', 'Customers', '客户管理'),
  office('Service', 'headset', 'Service', '客户服务'),
  office(
    'System',
    'cog',
    'System',
    '系统管理',
    page('SignInSettings', 'sign-in', 'key', 'Sign-in settings', '登录设置', 'system:config:query'),
    page('ApiDocs', '/api-docs', 'code', 'API', '接口文档', 'system:config:query'),
  ),
];
