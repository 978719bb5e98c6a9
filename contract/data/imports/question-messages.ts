import type { Translated } from '../../core/messages.ts';

/** What an import asks about units, totals and codes, and the answers that it offers. */
export const questionMessages = {
  whichDollar: {
    en: '{{file}} gives "{{column}}" in dollars, and does not say whose.',
    zh: '{{file}} 的“{{column}}”以“元（dollar）”计，但未注明是哪国货币。',
  },
  noWeightUnit: { en: '{{file}} does not say the unit of "{{column}}".', zh: '{{file}} 未注明“{{column}}”的单位。' },
  scaleUnapplied: {
    en: '{{file}} says "{{line}}". Does that scale apply to "{{column}}"?',
    zh: '{{file}} 中写有“{{line}}”。该倍数是否适用于“{{column}}”？',
  },
  headerWordUnknown: {
    en: 'The header "{{column}}" of {{file}} has a word that may be a scale: "{{line}}".',
    zh: '{{file}} 的表头“{{column}}”中有可能表示倍数的词：“{{line}}”。',
  },
  moneyUnmapped: {
    en: '{{file}} has columns of money, and none is surely the value of the goods.',
    zh: '{{file}} 含有金额列，但无法确定哪一列是货值。',
  },
  whichIsWhich: {
    en: '{{file}} has more than one column under a period ("{{columns}}"), and does not say what each holds.',
    zh: '{{file}} 同一期间下有多列（“{{columns}}”），但未注明各列的内容。',
  },
  periodUnread: {
    en: '{{file}} has figures for a period under a header that we cannot read: "{{column}}".',
    zh: '{{file}} 中某一期间的数字所在的表头无法识别：“{{column}}”。',
  },
  whichTable: {
    en: '{{file}} has different tables, which may hold the same trade. Choose one.',
    zh: '{{file}} 含有多张不同的表，可能是同一批贸易。请选择一张。',
  },
  tablesOverlap: {
    en: 'Tables of {{file}} have the same periods, countries and goods, so they may be the same trade: {{names}}.',
    zh: '{{file}} 中有多张表的期间、国家和商品相同，可能是同一批贸易：{{names}}。',
  },
  whatAreFlows: {
    en: 'The column "{{column}}" of {{file}} gives flows that we cannot read: {{codes}}.',
    zh: '无法识别 {{file}} 的“{{column}}”列中的贸易方向：{{codes}}。',
  },
  whatIsName: {
    en: '"{{name}}" in {{file}} is no country or product that we know. It may be a group of other rows, and no sum shows whether it is.',
    zh: '{{file}} 中的“{{name}}”不是已知的国家或商品，可能是其他行的集合，但无法通过求和确定。',
  },
  nameMayBeSum: {
    en: '"{{name}}" in {{file}} may be a total of other rows, or add up to them by chance.',
    zh: '{{file}} 中的“{{name}}”可能是其他行的合计，也可能只是巧合。',
  },
  whatAreNames: {
    en: '{{count}} names in {{file}} are large enough to hold other rows, and no sum shows whether they do: {{names}}.',
    zh: '{{file}} 中有 {{count}} 个名称的数额足以包含其他行，但无法通过求和确定：{{names}}。',
  },
  rowsRepeat: {
    en: 'Rows of {{file}} that repeat an earlier row in every cell: {{count}}.',
    zh: '{{file}} 中有 {{count}} 行与前面的某一行完全相同。',
  },
  rowsDifferIn: {
    en: 'Some rows of {{file}} are told apart only by "{{column}}" ({{examples}}). They may be parts of the trade, or the same trade given twice.',
    zh: '{{file}} 中有些行仅靠“{{column}}”区分（{{examples}}）。它们可能是贸易的不同部分，也可能是同一笔贸易的不同口径。',
  },
  blocksUnlabelled: {
    en: '{{file}} lists the same rows again further down with other figures, and nothing says how the blocks differ. If they are not parts of one trade, give each a label or a sheet of its own.',
    zh: '{{file}} 在下方再次列出了相同的行，数字不同，且未说明各部分的区别。如果它们不是同一贸易的组成部分，请为每部分加上标题或单独的工作表。',
  },

  answerWholeUnits: { en: 'As written, in {{unit}}', zh: '按原数，单位为 {{unit}}' },
  answerThousands: { en: 'Thousands of {{unit}}', zh: '单位为千（{{unit}}）' },
  answerMillions: { en: 'Millions of {{unit}}', zh: '单位为百万（{{unit}}）' },
  answerTimes: { en: 'Units of {{scale}} {{unit}}', zh: '单位为 {{scale}} {{unit}}' },
  answerKilograms: { en: 'Weights in kilograms', zh: '重量，单位为千克' },
  answerTonnes: { en: 'Weights in tonnes', zh: '重量，单位为吨' },
  answerImports: { en: 'Imports', zh: '进口' },
  answerExports: { en: 'Exports', zh: '出口' },
  answerFlowCodes: {
    en: '{{imports}} is imports, {{exports}} is exports',
    zh: '{{imports}} 为进口，{{exports}} 为出口',
  },
  answerNeitherFlow: { en: 'Neither: leave these rows out', zh: '都不是：跳过这些行' },
  answerDateIs: { en: '"{{column}}" is the date', zh: '“{{column}}”是日期' },
  answerValueIs: { en: '"{{column}}" is the value', zh: '“{{column}}”是货值' },
  answerLeaveUnread: { en: 'Leave such columns unread', zh: '不读取此类列' },
  answerNoValue: { en: 'None: import without values', zh: '都不是：不导入货值' },
  answerWeightAndValue: {
    en: '"{{weight}}" is kilograms, "{{value}}" is the value',
    zh: '“{{weight}}”是千克数，“{{value}}”是货值',
  },
  answerReporterIs: { en: '"{{column}}" is the reporter', zh: '“{{column}}”是报告国' },
  answerPartnerIs: { en: '"{{column}}" is the partner', zh: '“{{column}}”是贸易伙伴' },
  answerGoodsAre: { en: '"{{column}}" names the goods', zh: '“{{column}}”是商品名称' },
  answerFraction: { en: '{{example}} has decimals', zh: '{{example}} 带有小数' },
  answerGrouped: { en: '{{example}} is a whole number', zh: '{{example}} 是整数' },
  answerOnly: { en: 'Only "{{name}}"', zh: '仅“{{name}}”' },
  answerOnlyTable: { en: 'Only the table at line {{line}}', zh: '仅第 {{line}} 行起的表' },
  answerAddParts: { en: 'They are parts: add them', zh: '是不同部分：相加' },
  answerOnce: { en: 'One row given again: count it once', zh: '同一行重复出现：只计一次' },
  answerAddRepeats: { en: 'Separate shipments: add them', zh: '是不同的货运：相加' },
  answerTotal: { en: 'The total of all the others', zh: '是其余各行的总计' },
  answerHolds: { en: 'A group that holds {{names}} and more', zh: '是包含 {{names}} 等的集合' },
  answerGroup: { en: 'A group of other rows: set it aside', zh: '是其他行的集合：不予导入' },
  answerArea: { en: 'It holds no other row: add it', zh: '不包含其他行：计入' },
  answerAllGroups: { en: 'Groups of other rows: set them aside', zh: '是其他行的集合：不予导入' },
  answerAllAreas: { en: 'They hold no other row: add them', zh: '不包含其他行：计入' },
} satisfies Record<string, Translated>;
