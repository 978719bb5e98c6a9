import type { Translated } from '../../core/messages.ts';

export const indicatorMessages = {
  companyNotInRecords: {
    en: 'None of the selected records names "{{company}}". Check the spelling and the filter.',
    zh: '所选记录中没有“{{company}}”。请检查名称和筛选条件。',
  },
  companyNotInRole: {
    en: '"{{company}}" is in the selected records, but not in that role.',
    zh: '所选记录中有“{{company}}”，但不是该角色。',
  },
  companyTakenAsBuyer: {
    en: '"{{company}}" both buys and sells, and is taken as a buyer here.',
    zh: '“{{company}}”既是买家也是卖家，此处按买家计算。',
  },
  nobodyToCompareWith: {
    en: 'Nobody else has a price for like goods in the same months, so there is nothing to compare with.',
    zh: '相同月份内没有其他企业的同类货物单价，无法比较。',
  },
  tooManyIndicatorRows: {
    en: 'This indicator has more than {{limit}} rows. Narrow the filter, and export it in parts.',
    zh: '该指标超过 {{limit}} 行。请缩小筛选范围，分批导出。',
  },
  noPriceOnBasis: {
    en: 'None of these records has both a value and an amount on this price basis.',
    zh: '这些记录在该计价单位下均不同时具备金额和数量。',
  },
  indicatorNeedsValues: { en: 'These records have no values to work with.', zh: '这些记录没有可用的金额。' },
  indicatorNeedsNames: {
    en: 'None of these records names a party in this field.',
    zh: '这些记录均未注明该字段。',
  },
  needsTwoPeriods: {
    en: 'This needs two periods that the data covers, and the selection has fewer.',
    zh: '需要两个有数据覆盖的期间，当前选择不足两个。',
  },
  nobodyInEitherPeriod: {
    en: 'No party is named in {{base}} or in {{current}}.',
    zh: '{{base}} 和 {{current}} 均没有已注明的交易方。',
  },
  yearNotCovered: { en: 'The selected data does not cover {{year}}.', zh: '所选数据未覆盖 {{year}} 年。' },
  baseNotBeforeYear: {
    en: 'The base year, {{base}}, must come before {{year}}.',
    zh: '基期年份 {{base}} 必须早于 {{year}}。',
  },
  noMonthsInCommon: {
    en: 'The data covers no month in both {{base}} and {{year}}.',
    zh: '{{base}} 年和 {{year}} 年没有同时被数据覆盖的月份。',
  },
  sameMonthsCompared: {
    en: 'Only the months that both years cover are compared: {{base}} and {{current}}.',
    zh: '仅比较两年均有数据的月份：{{base}} 与 {{current}}。',
  },
  unlikeYearsCompared: {
    en: 'The data does not cover {{base}} and {{year}} alike, so a part of the difference may be missing data.',
    zh: '{{base}} 年与 {{year}} 年的数据覆盖范围不同，部分差异可能源于数据缺失。',
  },
  priceCoverageDiffers: {
    en: 'Prices cover {{base}} of the value in the first period and {{current}} in the second, so the split is uncertain.',
    zh: '单价在基期覆盖 {{base}} 的金额，在本期覆盖 {{current}}，因此分解结果不确定。',
  },
  changeNotSplit: {
    en: 'Prices cover {{share}} of the value in {{period}}, which is too little to tell volume from price.',
    zh: '{{period}} 的单价仅覆盖 {{share}} 的金额，不足以区分数量效应与价格效应。',
  },
  weightCoversLittle: {
    en: 'Weight has no growth figure: in {{year}} it is stated for {{share}} of the value.',
    zh: '重量不计增长率：{{year}} 年注明重量的记录仅占金额的 {{share}}。',
  },
  quantityCoversLittle: {
    en: 'Quantity has no growth figure: in {{year}} it is stated for {{share}} of the value.',
    zh: '数量不计增长率：{{year}} 年注明数量的记录仅占金额的 {{share}}。',
  },
  priceCoversLittle: {
    en: 'Price has no growth figure: in {{year}} it covers {{share}} of the value.',
    zh: '单价不计增长率：{{year}} 年的单价仅覆盖金额的 {{share}}。',
  },
  changeLacksRates: {
    en: 'Amounts in {{currency}} have no exchange rate and are left out, which may look like a rise or a fall.',
    zh: '{{currency}} 金额因缺少汇率未计入，可能造成虚假的增减。',
  },
  needsTwoWholeYears: {
    en: 'Yearly growth needs two whole years that the data covers alike.',
    zh: '年均增长率需要两个数据覆盖范围相同的完整年度。',
  },
  yearNotWhole: {
    en: 'The selected data does not hold the whole of {{year}}.',
    zh: '所选数据未完整覆盖 {{year}} 年。',
  },
  seasonNeedsMonths: {
    en: 'Seasonality needs 24 whole months with this figure, and the selection has {{months}}.',
    zh: '季节性分析需要 24 个有该数值的完整月份，当前只有 {{months}} 个。',
  },
  seasonHasGaps: {
    en: 'Seasonality needs an unbroken year of trade around a month, and this selection has none.',
    zh: '季节性分析需要某月前后连续一年的交易数据，当前选择不满足。',
  },
  noActiveContent: {
    en: 'No priced record has a description with exactly one percentage.',
    zh: '有单价的记录中，没有规格描述恰好包含一个百分比的。',
  },
  noMirror: {
    en: "This needs one country's imports and its partner's exports of the same goods and months, and you hold no such pair here.",
    zh: '需要一国的进口数据及其贸易伙伴同期同类货物的出口数据，当前没有这样的配对。',
  },
  mirrorValueBases: {
    en: 'Imports are usually CIF and exports FOB, so freight and insurance explain a part of a gap above zero.',
    zh: '进口通常按到岸价、出口按离岸价计，正差异中有一部分来自运费和保险费。',
  },
  mirrorWidened: {
    en: 'Conditions that only one side can state, such as a port or the digits of an HS code past six, are not applied.',
    zh: '仅一方能够提供的条件（如口岸、HS 编码第 6 位之后的部分）未被采用。',
  },
  balanceNeedsBothFlows: {
    en: 'A balance needs the values of imports and exports for one reporter and period. Widen the filter, or choose all datasets.',
    zh: '贸易差额需要同一申报国同期的进口额和出口额。请放宽筛选条件，或选择全部数据集。',
  },
  balanceLeavesOutReporters: {
    en: 'Reporters left out because only one of their flows is here: {{reporters}}.',
    zh: '因只有单向数据而未计入的申报国：{{reporters}} 个。',
  },
  balanceLeavesOutPeriods: {
    en: 'Periods left out because only one flow covers them: {{periods}}.',
    zh: '因只有单向数据而未计入的期间：{{periods}} 个。',
  },
} satisfies Record<string, Translated>;
