import { fillPlaceholders, type Locale, type MessageParams, type Translated } from '../../core/messages.ts';
import { UNKNOWN_UNIT } from '../../trade/fields.ts';
import type { Scope } from './questions.ts';

/** `money`, `unit` and `per` come from the question's currency and price basis. */
const WORDING = {
  usd: { en: 'USD', zh: '美元' },
  kg: { en: 'kg', zh: '千克' },
  t: { en: 't', zh: '吨' },
  unknownUnit: { en: 'unstated unit', zh: '未注明单位' },
  valueUsd: { en: 'Value ({{money}})', zh: '金额（{{money}}）' },
  weightKg: { en: 'Weight (kg)', zh: '重量（千克）' },
  quantity: { en: 'Quantity', zh: '数量' },
  records: { en: 'Records', zh: '记录数' },
  price: { en: 'Price ({{per}})', zh: '单价（{{per}}）' },
  amount: { en: 'Amount ({{unit}})', zh: '数量（{{unit}}）' },
  share: { en: 'Share', zh: '份额' },
  coverage: { en: 'Price coverage', zh: '单价覆盖率' },
  firstSeen: { en: 'First seen', zh: '首次出现' },
  lastSeen: { en: 'Last seen', zh: '最近出现' },
  goods: { en: 'Goods', zh: '货物' },
  overpaid: { en: 'Overpaid ({{money}})', zh: '多付（{{money}}）' },
  saved: { en: 'Saved ({{money}})', zh: '节省（{{money}}）' },
  chargedMore: { en: 'Charged above the market ({{money}})', zh: '高于市场的售价（{{money}}）' },
  chargedLess: { en: 'Charged below the market ({{money}})', zh: '低于市场的售价（{{money}}）' },
  priceGap: { en: 'Price against the market', zh: '相对市场价' },
  comparedShare: { en: 'Share of value compared', zh: '可比金额占比' },
  othersAmount: { en: "Others' amount ({{unit}})", zh: '其他企业数量（{{unit}}）' },
  othersPrice: { en: "Others' price ({{per}})", zh: '其他企业单价（{{per}}）' },
  period: { en: 'Period', zh: '期间' },
  pricedValue: { en: 'Priced value ({{money}})', zh: '计价金额（{{money}}）' },
  pricedAmount: { en: 'Priced amount ({{unit}})', zh: '计价数量（{{unit}}）' },
  change: { en: 'Change ({{money}})', zh: '金额变动（{{money}}）' },
  volumeEffect: { en: 'Volume effect ({{money}})', zh: '数量效应（{{money}}）' },
  priceEffect: { en: 'Price effect ({{money}})', zh: '价格效应（{{money}}）' },
  unpricedEffect: { en: 'Unpriced effect ({{money}})', zh: '无单价部分（{{money}}）' },
  volumeStep: { en: 'Volume', zh: '数量' },
  priceStep: { en: 'Price', zh: '价格' },
  unpricedStep: { en: 'Unpriced', zh: '无单价' },
  changeStep: { en: 'Change', zh: '总变动' },
  hhi: { en: 'HHI', zh: 'HHI' },
  band: { en: 'Concentration', zh: '集中度' },
  low: { en: 'Low', zh: '低' },
  moderate: { en: 'Moderate', zh: '中等' },
  high: { en: 'High', zh: '高' },
  parties: { en: 'Named parties', zh: '已注明数量' },
  unnamedShare: { en: 'Not stated', zh: '未注明占比' },
  namedShare: { en: 'Share of the named', zh: '占已注明部分' },
  points: { en: 'HHI points', zh: 'HHI 贡献' },
  state: { en: 'Status', zh: '状态' },
  new: { en: 'New', zh: '新增' },
  returned: { en: 'Returned', zh: '回归' },
  lost: { en: 'Lost', zh: '流失' },
  kept: { en: 'Kept', zh: '保留' },
  valueIn: { en: '{{period}} ({{money}})', zh: '{{period}}（{{money}}）' },
  figure: { en: 'Figure', zh: '指标' },
  perYear: { en: 'A year', zh: '年均增长' },
  index: { en: 'Seasonal index', zh: '季节指数' },
  years: { en: 'Years', zh: '年数' },
  peak: { en: 'Highest month', zh: '最高月份' },
  trough: { en: 'Lowest month', zh: '最低月份' },
  content: { en: 'Content', zh: '含量' },
  activePrice: { en: 'Active content ({{per}})', zh: '折百单价（{{per}}）' },
  buyingCountry: { en: 'Importing country', zh: '进口国' },
  sellingCountry: { en: 'Exporting country', zh: '出口国' },
  months: { en: 'Months', zh: '月数' },
  reportedImports: { en: 'Reported imports ({{money}})', zh: '申报进口额（{{money}}）' },
  reportedExports: { en: "Partner's exports ({{money}})", zh: '对方申报出口额（{{money}}）' },
  gap: { en: 'Gap in value', zh: '金额差异' },
  weightGap: { en: 'Gap in weight', zh: '重量差异' },
  imports: { en: 'Imports ({{money}})', zh: '进口额（{{money}}）' },
  exports: { en: 'Exports ({{money}})', zh: '出口额（{{money}}）' },
  balance: { en: 'Balance ({{money}})', zh: '差额（{{money}}）' },
  cover: { en: 'Exports ÷ imports', zh: '出口 ÷ 进口' },
  rank: { en: 'Rank', zh: '排名' },
  score: { en: 'Score', zh: '得分' },
  monthsActive: { en: 'Months of {{periods}}', zh: '活跃月数（共 {{periods}}）' },
  yearsActive: { en: 'Years of {{periods}}', zh: '活跃年数（共 {{periods}}）' },
  customers: { en: 'Customers', zh: '客户数' },
  suppliers: { en: 'Suppliers', zh: '供应商数' },
  reason: { en: 'Why this rank', zh: '排名理由' },
  note: { en: 'Note', zh: '备注' },
  likeGoods: { en: 'Like goods', zh: '同类货物' },
  weights: { en: 'Weights', zh: '权重' },
  firstRows: { en: 'The first {{shown}} of {{rows}} rows are listed.', zh: '共 {{rows}} 行，仅列出前 {{shown}} 行。' },
} satisfies Record<string, Translated>;

export type Units = Pick<Scope, 'priceBasis' | 'currency'>;

export function unitsIn({ priceBasis, currency }: Units, locale: Locale): Record<'money' | 'unit' | 'per', string> {
  const money = currency ?? WORDING.usd[locale];
  const declared = priceBasis.slice('unit:'.length);
  const named = declared === UNKNOWN_UNIT ? WORDING.unknownUnit[locale] : declared;
  const unit = priceBasis === 'kg' || priceBasis === 't' ? WORDING[priceBasis][locale] : named;
  return { money, unit, per: `${money}/${unit}` };
}

export type Word = keyof typeof WORDING;
export type Say = (word: Word, params?: MessageParams) => string;

export function indicatorWording(units: Units, locale: Locale): Say {
  const named = unitsIn(units, locale);
  return (word, params) => fillPlaceholders(WORDING[word][locale], { ...named, ...params });
}

/** From 1. */
export function monthName(month: number, locale: Locale, length: 'long' | 'short' = 'long'): string {
  const style = locale === 'zh' ? 'short' : length;
  return new Date(Date.UTC(2000, month - 1)).toLocaleString(locale, { month: style, timeZone: 'UTC' });
}
