import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';

type Titled = [english: string, chinese: string, panel: string, options?: Record<string, string>];

/** Each title that a panel had in formats 11 to 19, with the options that the title gives away. */
const TITLES: Titled[] = [
  ['Ranking', '排名', 'ranking'],
  ['Over time', '时间变化', 'overTime'],
  ['Map', '地图', 'map'],
  ['Value over time', '金额走势', 'amountTrend', { show: 'valueUsd' }],
  ['Weight over time', '重量走势', 'amountTrend', { show: 'weightKg' }],
  ['Quantity over time', '数量走势', 'amountTrend', { show: 'quantity' }],
  ['Records over time', '记录数走势', 'amountTrend', { show: 'records' }],
  ['Price over time', '单价走势', 'priceTrend'],
  ['By month', '按月', 'table', { grain: 'month' }],
  ['By quarter', '按季度', 'table', { grain: 'quarter' }],
  ['By year', '按年', 'table', { grain: 'year' }],
  ['Partners', '贸易伙伴', 'table', { side: 'partner' }],
  ['Reporters', '申报国', 'table', { side: 'reporter' }],
  ['Buyers', '采购商', 'table', { side: 'importer' }],
  ['Sellers', '供应商', 'table', { side: 'exporter' }],
  ['Ports', '口岸', 'table', { side: 'port' }],
  ['Foreign ports', '境外港口', 'table', { side: 'foreignPort' }],
  ['Manufacturers', '生产商', 'table'],
  ['Origin places', '货源地', 'table'],
  ['Modes of transport', '运输方式', 'table'],
  ['HS headings', 'HS 品目', 'table'],
  ['Products', '产品', 'table'],
  ['Breakdown', '明细分解', 'table'],
  ['Trade balance', '贸易差额', 'table'],
  ['Every route', '全部路径', 'table'],
  ['Codes', '编码', 'table'],
  ['Totals by keyword', '按关键词汇总', 'table'],
  ['Pivot table', '数据透视表', 'table'],
  ['Chart of the selection', '所选区域的图表', 'chart'],
  ['Shares of the market', '市场份额', 'shares'],
  ['Growth by partner', '各贸易伙伴增长', 'growth'],
  ['Growth by product', '各产品增长', 'growth'],
  ['Price spread by partner', '各贸易伙伴价格分布', 'priceSpread'],
  ['Price spread by product', '各产品价格分布', 'priceSpread'],
  ['Records', '记录', 'records'],
  ['Where the goods go', '货物流向', 'sankey'],
  ['Largest lanes', '主要航线', 'lanes'],
  ['Network of partners', '贸易伙伴网络', 'network'],
  ['Largest surpluses and deficits', '主要顺差与逆差', 'largestBalances'],
  ['Mirror comparison', '镜像数据对比', 'mirror'],
  ['Price benchmark', '价格对标', 'benchmark'],
  ['Against the market, by month', '逐月对比市场价', 'benchmarkByMonth'],
  ['Why value changed', '金额变动原因', 'change'],
  ['Who came and went', '新增与流失', 'turnover'],
  ['Yearly growth (CAGR)', '年均复合增长率', 'cagr'],
  ['Seasonality', '季节性', 'seasonality'],
  ['Price per active content', '折百单价', 'activeContent'],
  ['Company ranking', '企业排名', 'candidates'],
  ['Side by side', '并排比较', 'sideBySide'],
  ['Words', '词语', 'words'],
  ['Own products', '自定义产品', 'ownProducts'],
];

/** On a company's page, these mean something else. */
const COMPANY_TITLES: Titled[] = [
  ['Products', '产品', 'productsRanking'],
  ['Suppliers', '供应商', 'companiesRanking', { as: 'importer' }],
  ['Customers', '客户', 'companiesRanking'],
  ['Markets', '市场', 'marketsRanking'],
  ['Ports', '口岸', 'portsRanking'],
];

/** A tile names its panel by id instead of by title. One with an unknown title stays, with an empty id. */
export async function panels({ db }: Connection): Promise<void> {
  const table = db.schema.alterTable('board_tiles');
  await table.addColumn('panel', 'text', (column) => column.notNull().defaultTo('')).execute();
  await table.addColumn('options', 'text', (column) => column.notNull().defaultTo('{}')).execute();
  const passes = [
    ['%', TITLES],
    ['/my-database/trader/enterprise-details%', COMPANY_TITLES],
  ] as const;
  for (const [paths, titles] of passes) {
    for (const [english, chinese, panel, options = {}] of titles)
      await sql`UPDATE board_tiles SET panel = ${panel}, options = ${JSON.stringify(options)}
        WHERE title IN (${english}, ${chinese}) AND path LIKE ${paths}`.execute(db);
  }
  for (const column of ['locale', 'place', 'panels']) await table.dropColumn(column).execute();
}
