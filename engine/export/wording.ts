import { fillPlaceholders, type Locale, type MessageParams, type Translated } from '../../contract/core/messages.ts';

/** The importer knows our own workbooks by the first two. */
export const WORDING = {
  records: { en: 'Records', zh: '记录' },
  about: { en: 'About', zh: '说明' },
  table: { en: 'Table', zh: '表格' },
  by: { en: 'By {{field}}', zh: '按{{field}}汇总' },
  item: { en: 'Item', zh: '项目' },
  detail: { en: 'Detail', zh: '内容' },
  recordCount: { en: 'Records', zh: '记录数' },
  value: { en: 'Value ({{currency}})', zh: '金额（{{currency}}）' },
  share: { en: 'Share', zh: '占比' },
  price: { en: 'Price ({{currency}}/{{unit}})', zh: '单价（{{currency}}/{{unit}}）' },
  pricedValue: { en: 'Priced value ({{currency}})', zh: '计价金额（{{currency}}）' },
  pricedWeight: { en: 'Priced weight ({{unit}})', zh: '计价重量（{{unit}}）' },
  pricedQuantity: { en: 'Priced quantity ({{unit}})', zh: '计价数量（{{unit}}）' },
  coverage: { en: 'Price coverage', zh: '单价覆盖率' },
  quantity: { en: 'Quantity ({{unit}})', zh: '数量（{{unit}}）' },
  unconverted: { en: 'Not converted ({{currency}})', zh: '未换算金额（{{currency}}）' },
  firstSeen: { en: 'First seen', zh: '首次出现' },
  lastSeen: { en: 'Last seen', zh: '最近出现' },
  compared: { en: 'Compared periods', zh: '比较期间' },
  inCompared: { en: '{{figure}}, compared periods', zh: '{{figure}}，比较期间' },
  yearBefore: { en: '{{figure}}, a year before', zh: '{{figure}}，上年同期' },
  growth: { en: '{{figure}}, growth', zh: '{{figure}}，同比' },
  min: { en: 'Lowest price', zh: '最低单价' },
  q1: { en: 'Lower quartile price', zh: '单价下四分位数' },
  median: { en: 'Median price', zh: '单价中位数' },
  q3: { en: 'Upper quartile price', zh: '单价上四分位数' },
  max: { en: 'Highest price', zh: '最高单价' },
  label: { en: 'Name', zh: '名称' },
  partners: { en: 'Partner countries', zh: '贸易伙伴数' },
  companies: { en: 'Companies', zh: '企业数' },
  note: { en: 'Note', zh: '备注' },
  fictional: { en: 'Fictional sample data', zh: '虚构的示例数据' },
  exportedAt: { en: 'Exported (UTC)', zh: '导出时间（UTC）' },
  madeWith: { en: 'Made with', zh: '生成工具' },
  filter: { en: 'Filter', zh: '筛选条件' },
  noFilter: { en: 'None', zh: '无' },
  sourceFile: { en: 'Source file', zh: '来源文件' },
  dataNote: { en: 'Data', zh: '数据说明' },
  summary: { en: 'Summary', zh: '摘要' },
} satisfies Record<string, Translated>;

export type Say = (key: keyof typeof WORDING, params?: MessageParams) => string;

export function wordingIn(language: Locale): Say {
  return (key, params = {}) => fillPlaceholders(WORDING[key][language], params);
}
