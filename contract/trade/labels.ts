import type { Locale, Translated } from '../core/messages.ts';
import {
  COUNTRY_FIELDS,
  isOneOf,
  isRest,
  REST_OF,
  WORLD,
  type FilterField,
  type Flow,
  type Transport,
} from './fields.ts';
import type { RecordColumn } from './record.ts';

/** Headers on screen and in exports. The importer recognises them, so changing one needs an alias for the old text. */
export const FIELD_LABELS: Record<FilterField | RecordColumn, Translated> = {
  dataset: { en: 'Dataset', zh: '数据集' },
  date: { en: 'Date', zh: '日期' },
  datePrecision: { en: 'Date precision', zh: '日期精度' },
  month: { en: 'Month', zh: '月份' },
  quarter: { en: 'Quarter', zh: '季度' },
  year: { en: 'Year', zh: '年份' },
  flow: { en: 'Flow', zh: '进出口' },
  reporter: { en: 'Reporter', zh: '申报国' },
  partner: { en: 'Partner', zh: '贸易伙伴' },
  transit: { en: 'Transit', zh: '中转国' },
  hs: { en: 'HS code', zh: '海关编码' },
  hsExact: { en: 'Exact HS code', zh: '完整海关编码' },
  hs2: { en: 'HS chapter', zh: 'HS 章' },
  hs4: { en: 'HS heading', zh: 'HS 品目' },
  hs6: { en: 'HS subheading', zh: 'HS 子目' },
  product: { en: 'Product', zh: '产品' },
  description: { en: 'Description', zh: '规格描述' },
  importer: { en: 'Importer', zh: '进口商' },
  exporter: { en: 'Exporter', zh: '出口商' },
  manufacturer: { en: 'Manufacturer', zh: '生产商' },
  trader: { en: 'Trader', zh: '贸易商' },
  counterparty: { en: 'Counterparty', zh: '交易对手' },
  company: { en: 'Company', zh: '企业' },
  port: { en: 'Port', zh: '口岸' },
  foreignPort: { en: 'Foreign port', zh: '境外港口' },
  originPlace: { en: 'Origin place', zh: '货源地' },
  transport: { en: 'Transport', zh: '运输方式' },
  tradeMode: { en: 'Trade mode', zh: '贸易方式' },
  incoterm: { en: 'Incoterm', zh: '成交方式' },
  quantity: { en: 'Quantity', zh: '数量' },
  unit: { en: 'Unit', zh: '单位' },
  weightKg: { en: 'Weight (kg)', zh: '重量（千克）' },
  valueUsd: { en: 'Value (USD)', zh: '金额（美元）' },
  priceUsdPerKg: { en: 'Price (USD/kg)', zh: '单价（美元/千克）' },
  value: { en: 'Declared value', zh: '申报金额' },
  currency: { en: 'Currency', zh: '币种' },
  valueBasis: { en: 'Value basis', zh: '计价基础' },
  reference: { en: 'Reference', zh: '单据号' },
};

export const NOT_STATED: Translated = { en: 'Not stated', zh: '未注明' };
/** In place of a growth figure. */
export const FROM_ZERO: Translated = { en: 'new', zh: '新增' };
export const OTHERS: Translated = { en: 'Others', zh: '其他' };

export const FLOW_LABELS: Record<Flow, Translated> = {
  import: { en: 'Import', zh: '进口' },
  export: { en: 'Export', zh: '出口' },
};

export const TRANSPORT_LABELS: Record<Transport, Translated> = {
  sea: { en: 'Sea', zh: '海运' },
  air: { en: 'Air', zh: '空运' },
  road: { en: 'Road', zh: '公路' },
  rail: { en: 'Rail', zh: '铁路' },
  pipeline: { en: 'Pipeline', zh: '管道' },
  post: { en: 'Post', zh: '邮政' },
  other: { en: 'Other', zh: '其他方式' },
};

const WORLD_LABEL: Translated = { en: 'World', zh: '全球' };

// The short names of Hong Kong and Macao are the ones that customs statistics use.
const SHORT_NAMED = new Set(['HK', 'MO', 'PS']);
const regionNames = (locale: Locale, style: 'long' | 'short'): Intl.DisplayNames =>
  new Intl.DisplayNames([locale], { type: 'region', style });
const REGION_NAMES = {
  en: { long: regionNames('en', 'long'), short: regionNames('en', 'short') },
  zh: { long: regionNames('zh', 'long'), short: regionNames('zh', 'short') },
};

const CHINESE_REGIONS = new Map(
  Object.entries({
    world: '世界',
    africa: '非洲',
    america: '美洲',
    americas: '美洲',
    asia: '亚洲',
    europe: '欧洲',
    oceania: '大洋洲',
    'north america': '北美洲',
    'south america': '南美洲',
    'latin america': '拉丁美洲',
    'middle east': '中东',
    'european union': '欧盟',
    eu: '欧盟',
    'eu-27': '欧盟27国',
    'eu-28': '欧盟28国',
    asean: '东盟',
  }),
);

/** `others` is what Chinese calls the other members of the total. */
function restLabel(key: string, locale: Locale, others: string): string {
  if (locale === 'en') return key;
  const total = key.slice(REST_OF.length);
  return (
    (CHINESE_REGIONS.get(total.toLowerCase().replace(/^the /, '')) ?? total).replace(/\P{Script=Han}$/u, '$& ') + others
  );
}

export function countryName(key: string, locale: Locale): string {
  if (isRest(key)) return restLabel(key, locale, '其他地区');
  if (key === WORLD) return WORLD_LABEL[locale];
  if (!/^[A-Z]{2}$/.test(key)) return key;
  // Intl reads a former country's code as its successor's, which would misname the trade.
  if (new Intl.Locale(`und-${key}`).region !== key) return key;
  return REGION_NAMES[locale][SHORT_NAMED.has(key) ? 'short' : 'long'].of(key) ?? key;
}

/** What people read for a group's key or a record's value. */
export function keyLabel(field: FilterField | RecordColumn, key: string | null, locale: Locale): string {
  if (key === null) return NOT_STATED[locale];
  if (isOneOf(COUNTRY_FIELDS, field)) return countryName(key, locale);
  if (field === 'product' && isRest(key)) return restLabel(key, locale, '项下其他商品');
  const labels: Record<string, Translated> =
    field === 'flow' ? FLOW_LABELS : field === 'transport' ? TRANSPORT_LABELS : {};
  return Object.hasOwn(labels, key) ? (labels[key]?.[locale] ?? key) : key;
}
