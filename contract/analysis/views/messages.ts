import type { Translated } from '../../core/messages.ts';

export const viewMessages = {
  tooManyGroups: {
    en: 'This grouping has more than {{limit}} rows. Narrow the filter, ask for the top rows, or export the table.',
    zh: '此分组超过 {{limit}} 行。请缩小筛选范围、只查看排名靠前的行，或导出表格。',
  },
  mixedFlows: {
    en: 'This selection adds imports to exports. Choose one flow to study it alone.',
    zh: '当前选择同时包含进口和出口。选择一个贸易方向可单独分析。',
  },
  mixedValueBasis: {
    en: 'This selection adds CIF values, which include freight and insurance, to FOB values, which do not.',
    zh: '当前选择同时包含到岸价（CIF，含运费和保险费）与离岸价（FOB）。',
  },
  bothSidesOfTrade: {
    en: 'Both {{importer}} and {{exporter}} report the trade between them, so it may count twice. Choose one reporter or flow.',
    zh: '{{importer}} 和 {{exporter}} 均申报了双方之间的贸易，可能被重复计算。请选择一个申报国或贸易方向。',
  },
  overlappingDatasets: {
    en: 'The datasets "{{first}}" and "{{second}}" cover the same trade, so it may count twice. Choose one dataset.',
    zh: '数据集“{{first}}”和“{{second}}”涵盖相同的贸易，可能被重复计算。请选择一个数据集。',
  },
  unconvertedLeftOut: {
    en: 'US dollar totals leave out {{amount}} {{currency}}, for which there is no exchange rate.',
    zh: '美元合计不含 {{amount}} {{currency}}，因为缺少相应汇率。',
  },
  yearlyLeftOut: {
    en: 'Records left out because the dates hold only a part of their year, quarter or other period: {{records}}.',
    zh: '所选日期只涵盖其年度、季度或其他期间的一部分，因此未计入 {{records}} 条记录。',
  },
  partialMonth: {
    en: 'The data stops on {{date}}, so {{month}} is partial and is left out of growth.',
    zh: '数据截至 {{date}}，因此 {{month}} 不完整，不计入增长率。',
  },
  partialHeldMonth: {
    en: 'Your last record is of {{date}}, so {{month}} may be partial and is left out of growth.',
    zh: '您持有的最后一条记录是 {{date}}，因此 {{month}} 可能不完整，不计入增长率。',
  },
  partialMonths: {
    en: 'Parts of this selection end on different days: {{stops}}. Left out of growth as partial: {{months}}.',
    zh: '当前选择的各部分截止日期不同：{{stops}}。以下月份不完整，不计入增长率：{{months}}。',
  },
  partYearsHeld: {
    en: 'You bought {{years}} in part. Any record for a longer period than you bought, such as the whole year, is left out.',
    zh: '您购买的是 {{years}} 年的部分期间。期间长于所购范围的记录（如全年记录）不计入。',
  },
  growthLeavesOutDatasets: {
    en: 'Growth compares {{periods}} with the year before. Datasets that do not cover both count in the totals, but not in growth: {{datasets}}.',
    zh: '增长率为 {{periods}} 与上年同期的比较。以下数据集未同时涵盖这两个期间，计入合计但不计入增长率：{{datasets}}。',
  },
  outliersLeftOut: {
    en: 'Records left out because their price is an outlier: {{records}}.',
    zh: '已排除 {{records}} 条价格异常的记录。',
  },
  outliersOnly: {
    en: 'Only the records whose price is an outlier are selected: {{records}}.',
    zh: '仅选择了价格异常的记录，共 {{records}} 条。',
  },
  keywordsOverlap: {
    en: 'A record counts under every word that it has, so the rows can add up to more than the total.',
    zh: '一条记录会计入其包含的每个关键词，因此各行之和可能大于合计。',
  },
  codeAppears: {
    en: 'Code {{code}} begins with the HS revision of {{revision}}. Earlier trade in these goods may have another code.',
    zh: '编码 {{code}} 自 {{revision}} 年 HS 修订起才出现，此前的同类贸易可能使用其他编码。',
  },
  codeVanishes: {
    en: 'Code {{code}} ends with the HS revision of {{revision}}. Later trade in these goods may have another code.',
    zh: '编码 {{code}} 在 {{revision}} 年 HS 修订后不再出现，此后的同类贸易可能使用其他编码。',
  },
  noPartners: {
    en: 'This data has no partners: it holds only totals for the world, or names none.',
    zh: '此数据没有贸易伙伴：仅包含全球合计，或未注明贸易伙伴。',
  },
  fieldAbsent: {
    en: 'This data does not state the field "{{field}}", so a filter on it matches nothing.',
    zh: '此数据未包含“{{field}}”字段，因此按其筛选没有结果。',
  },
  trialRecordWithheld: {
    en: 'This reference is not among the records that your trial lists. Remove it from the filter, or buy the data.',
    zh: '该单据号不在试用提供的样本记录中。请将其从筛选条件中移除，或购买该数据。',
  },
  trialGroupsTooFine: {
    en: 'Grouped this finely, the rows would be single records, of which a trial shows only a sample. Use fewer fields, or buy the data.',
    zh: '分组过细，结果将是逐条记录，而试用仅提供部分样本。请减少分组字段，或购买该数据。',
  },
} satisfies Record<string, Translated>;
