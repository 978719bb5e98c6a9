import { fillPlaceholders, type Locale, type MessageParams, type Translated } from '../../contract/core/messages.ts';
import { unitsIn, type Units } from '../../contract/analysis/indicators/wording.ts';

/** A section's title also names its sheet, so it keeps to Excel's rules for that. */
const WORDING = {
  title: { en: 'Market report', zh: '市场报告' },
  everything: { en: 'All records', zh: '全部记录' },
  fictional: {
    en: 'Fictional sample data. No company, shipment or figure in this report is real.',
    zh: '虚构的示例数据。本报告中的企业、货运和数字均非真实。',
  },
  trend: { en: 'Trend', zh: '趋势' },
  prices: { en: 'Prices', zh: '价格' },
  change: { en: 'What changed', zh: '变动分析' },
  partners: { en: 'Partners', zh: '贸易伙伴' },
  sellers: { en: 'Sellers', zh: '供应商' },
  buyers: { en: 'Buyers', zh: '采购商' },
  goods: { en: 'Goods', zh: '货物' },
  sources: { en: 'Sources and coverage', zh: '来源与覆盖范围' },
  total: { en: 'Total', zh: '合计' },
  yearOnYear: { en: 'On the year before', zh: '同比' },
  effect: { en: 'Effect', zh: '效应' },
  partial: { en: '{{period}} (partial)', zh: '{{period}}（不完整）' },
  list: { en: ', ', zh: '、' },
  holding: { en: '{{name}} ({{share}})', zh: '{{name}}（{{share}}）' },

  valueUsd: { en: '{{figure}} {{money}}', zh: '{{figure}}{{money}}' },
  weightKg: { en: '{{figure}} kg', zh: '{{figure}}千克' },
  quantity: { en: '{{figure}} {{declared}}', zh: '{{figure}} {{declared}}' },
  records: { en: '{{figure}} records', zh: '{{figure}} 条记录' },

  size: { en: 'Trade came to {{amount}} in {{span}}.', zh: '{{span}} 期间，贸易总量为 {{amount}}。' },
  rose: {
    en: 'In {{periods}} it was {{growth}} higher than a year before.',
    zh: '{{periods}} 较上年同期增长 {{growth}}。',
  },
  fell: {
    en: 'In {{periods}} it was {{growth}} lower than a year before.',
    zh: '{{periods}} 较上年同期下降 {{growth}}。',
  },
  level: { en: 'In {{periods}} it was level with a year before.', zh: '{{periods}} 与上年同期持平。' },
  began: { en: 'A year before {{periods}} there was none.', zh: '{{periods}} 的上年同期没有贸易。' },
  weakWeight: {
    en: 'Weight is stated for only {{coverage}} of the value, so its total is too low.',
    zh: '注明重量的记录仅占金额的 {{coverage}}，因此重量合计偏低。',
  },
  cagr: {
    en: 'From {{base}} to {{year}} it changed by {{growth}} a year.',
    zh: '{{base}} 年至 {{year}} 年，年均变动 {{growth}}。',
  },
  busiest: {
    en: 'The largest period was {{period}}, with {{amount}}.',
    zh: '规模最大的期间是 {{period}}，为 {{amount}}。',
  },
  partialPeriods: { en: 'The data holds only a part of {{periods}}.', zh: '{{periods}} 的数据不完整。' },
  season: {
    en: 'The seasonal index is highest in {{peak}} ({{high}}) and lowest in {{trough}} ({{low}}).',
    zh: '季节指数在 {{peak}}最高（{{high}}），在 {{trough}}最低（{{low}}）。',
  },

  price: {
    en: 'The average price was {{price}} {{per}}, over records that hold {{coverage}} of the value.',
    zh: '平均单价为 {{price}} {{per}}，所依据的记录占金额的 {{coverage}}。',
  },
  weakPrice: { en: 'That is under half, so read it with care.', zh: '覆盖不足一半，请谨慎使用。' },
  weakPeriods: {
    en: 'In {{periods}} the price covers under half of the value.',
    zh: '{{periods}} 的单价覆盖金额不足一半。',
  },
  spread: {
    en: 'The middle half of the records lay between {{low}} and {{high}} {{per}}.',
    zh: '居中的一半记录，单价在 {{low}} 至 {{high}} {{per}}之间。',
  },
  priceMoved: {
    en: 'In {{periods}} the price changed by {{growth}} on a year before.',
    zh: '{{periods}} 的单价同比变动 {{growth}}。',
  },
  mixedGoods: {
    en: 'The selection holds several kinds of goods, so the price also moves with their mix.',
    zh: '当前选择包含多种货物，单价也会随货物结构变化。',
  },

  valueWent: {
    en: 'Value went from {{before}} in {{base}} to {{after}} in {{current}}.',
    zh: '金额从 {{base}} 的 {{before}}变为 {{current}} 的 {{after}}。',
  },
  effects: {
    en: 'Volume accounts for {{volume}} and price for {{price}}.',
    zh: '其中数量效应为 {{volume}}，价格效应为 {{price}}。',
  },
  unpriced: { en: 'Records without a price account for {{unpriced}}.', zh: '无单价的记录带来 {{unpriced}}的变动。' },
  turnover: {
    en: '{{parties}} in {{current}} against {{base}}: {{new}} new, {{returned}} returned, {{lost}} lost and {{kept}} kept.',
    zh: '{{current}} 与 {{base}} 相比，{{parties}}新增 {{new}} 个，回归 {{returned}} 个，流失 {{lost}} 个，保留 {{kept}} 个。',
  },
  largestNew: { en: 'The largest newcomer is {{name}} ({{amount}}).', zh: '最大的新增方是 {{name}}（{{amount}}）。' },
  largestLost: { en: 'The largest that left is {{name}} ({{amount}}).', zh: '最大的流失方是 {{name}}（{{amount}}）。' },

  sole: { en: 'The only one named is {{leaders}}.', zh: '唯一注明的是 {{leaders}}。' },
  leaders: {
    en: 'Of the {{count}} named, the largest are {{leaders}}.',
    zh: '在已注明的 {{count}} 个中，居前的是 {{leaders}}。',
  },
  low: { en: 'Concentration is low, with an HHI of {{hhi}}.', zh: '集中度低，HHI 为 {{hhi}}。' },
  moderate: { en: 'Concentration is moderate, with an HHI of {{hhi}}.', zh: '集中度中等，HHI 为 {{hhi}}。' },
  high: { en: 'Concentration is high, with an HHI of {{hhi}}.', zh: '集中度高，HHI 为 {{hhi}}。' },
  unnamed: { en: 'Records that do not state one hold {{share}}.', zh: '未注明的记录占 {{share}}。' },

  datasets: { en: 'Records: {{records}}, from {{datasets}}.', zh: '共 {{records}} 条记录，来自 {{datasets}}。' },
  files: { en: 'Imported files: {{files}}.', zh: '导入的文件：{{files}}。' },
  covers: { en: 'The data covers {{span}}.', zh: '数据覆盖 {{span}}。' },
  gaps: { en: 'Months within it that are not covered: {{months}}.', zh: '其中未覆盖的月份：{{months}}。' },
  boughtOnly: { en: 'Only records that this account has bought are counted.', zh: '仅统计本账户已购买的记录。' },
  declaredOnly: {
    en: 'Values are in {{money}} as declared, and records in other currencies are left out.',
    zh: '金额按申报币种 {{money}} 计，其他币种的记录未计入。',
  },
  field: { en: 'Field', zh: '字段' },
  stated: { en: 'Records that state it', zh: '已注明的记录数' },
} satisfies Record<string, Translated>;

export type Tell = (word: keyof typeof WORDING, params?: MessageParams) => string;

export function reportWording(units: Units, locale: Locale): Tell {
  const named = unitsIn(units, locale);
  return (word, params) => fillPlaceholders(WORDING[word][locale], { ...named, ...params });
}
