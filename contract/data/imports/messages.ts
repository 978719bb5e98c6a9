import type { Translated } from '../../core/messages.ts';

export const importMessages = {
  importNotFound: { en: 'There is no import {{id}} to undo.', zh: '不存在可撤销的导入 {{id}}。' },
  undoHasDependents: {
    en: 'Later imports ({{dependents}}) replaced rows of import {{id}} or counted them as duplicates. They can be undone together.',
    zh: '之后的导入（{{dependents}}）替换了导入 {{id}} 的记录或将其计为重复。可将它们一并撤销。',
  },

  // Files that cannot be read
  cannotRead: { en: 'Cannot read {{file}}: {{reason}}', zh: '无法读取 {{file}}：{{reason}}' },
  fileEmpty: { en: '{{file}} is empty.', zh: '{{file}} 是空文件。' },
  noRows: { en: '{{file}} is empty: it has no rows of data.', zh: '{{file}} 中没有数据行。' },
  notATable: {
    en: '{{file}} is a {{kind}} file, not a table. Import CSV, Excel, Parquet or JSON files.',
    zh: '{{file}} 是 {{kind}} 文件，不是表格。请导入 CSV、Excel、Parquet 或 JSON 文件。',
  },
  fileIsBinary: {
    en: '{{file}} is a binary file, not a table. Import CSV, Excel, Parquet or JSON files.',
    zh: '{{file}} 是二进制文件，不是表格。请导入 CSV、Excel、Parquet 或 JSON 文件。',
  },
  fileCutOff: {
    en: '{{file}} is cut off: its end is missing, as after an incomplete download or copy. Get it again.',
    zh: '{{file}} 已被截断，文件结尾缺失，可能是下载或复制未完成。请重新获取。',
  },
  fileDamaged: {
    en: '{{file}} is damaged or cut off ({{reason}}). Get it again.',
    zh: '{{file}} 已损坏或被截断（{{reason}}）。请重新获取。',
  },
  fileEncrypted: {
    en: '{{file}} is protected by a password. Save a copy without one.',
    zh: '{{file}} 受密码保护。请另存一份不带密码的副本。',
  },
  quoteNotClosed: {
    en: '{{file}} has a quote in line {{line}} that is never closed. The file may be cut off.',
    zh: '{{file}} 第 {{line}} 行的引号未闭合，文件可能已被截断。',
  },
  noTradeFiles: { en: 'Found no table of trade in {{files}}.', zh: '在 {{files}} 中未找到贸易数据表。' },

  // Limits
  fileTooLarge: { en: '{{file}} is larger than the limit of {{limit}}.', zh: '{{file}} 超过了 {{limit}} 的大小上限。' },
  unpacksTooLarge: {
    en: '{{file}} unpacks to more than the limit of {{limit}} GB.',
    zh: '{{file}} 解压后超过 {{limit}} GB 的上限。',
  },
  archiveTooDeep: {
    en: '{{file}} lies within more than {{limit}} archives. Unpack it first.',
    zh: '{{file}} 的压缩包嵌套超过 {{limit}} 层。请先解压。',
  },
  tooManyFiles: { en: 'One import takes up to {{limit}} files.', zh: '每次最多导入 {{limit}} 个文件。' },
  tooManyColumns: {
    en: 'Line {{line}} of {{file}} has more than the limit of {{limit}} columns.',
    zh: '{{file}} 第 {{line}} 行超过了 {{limit}} 列的上限。',
  },
  cellTooLong: {
    en: 'Line {{line}} of {{file}} has a cell longer than the limit of {{limit}} characters.',
    zh: '{{file}} 第 {{line}} 行有单元格超过了 {{limit}} 个字符的上限。',
  },
  tooManyValues: {
    en: 'The column "{{column}}" of {{file}} has over {{limit}} different values, too many for its field. Check the mapping.',
    zh: '{{file}} 的“{{column}}”列有超过 {{limit}} 个不同的值，不符合该字段。请检查列映射。',
  },

  // Uploads
  uploadGone: { en: 'The uploaded file is no longer there. Choose it again.', zh: '上传的文件已不存在，请重新选择。' },
  uploadIncomplete: { en: '{{file}} has not arrived whole. Choose it again.', zh: '{{file}} 未完整上传，请重新选择。' },

  // Options that do not fit
  unknownEncoding: {
    en: 'There is no encoding called "{{encoding}}". Try utf-8, utf-16le, gb18030 or windows-1252.',
    zh: '没有名为“{{encoding}}”的编码。可尝试 utf-8、utf-16le、gb18030 或 windows-1252。',
  },
  sheetNotFound: {
    en: '{{file}} has no sheet "{{sheet}}". It has: {{sheets}}.',
    zh: '{{file}} 中没有工作表“{{sheet}}”。现有：{{sheets}}。',
  },
  columnNotFound: {
    en: '{{file}} has no column "{{column}}" to read {{field}} from. It has: {{columns}}.',
    zh: '{{file}} 中没有可用作 {{field}} 的“{{column}}”列。现有：{{columns}}。',
  },
  badConstant: {
    en: '{{field}} cannot be "{{value}}". It takes: {{expected}}.',
    zh: '{{field}} 不能是“{{value}}”。可用：{{expected}}。',
  },
  amountIsNoConstant: {
    en: '{{field}} is an amount, and must come from a column.',
    zh: '{{field}} 是数值，必须来自某一列。',
  },
  optionUnused: {
    en: 'The option "{{option}}" cannot be applied to {{file}}.',
    zh: '选项“{{option}}”无法应用于 {{file}}。',
  },
  fileHasTwoFlows: {
    en: '{{file}} has both imports and exports ("{{where}}"), so one flow cannot be set for all its rows.',
    zh: '{{file}} 同时含有进口和出口（“{{where}}”），不能为所有行指定同一贸易方向。',
  },

  // Questions
  noDate: {
    en: '{{file}} has no column that is surely the date. Choose one, or give the period of the whole file.',
    zh: '无法确定 {{file}} 的日期列。请选择一列，或指定整个文件的期间。',
  },
  noFlow: { en: '{{file}} does not say its flow: imports or exports.', zh: '{{file}} 未注明是进口还是出口。' },
  noAmount: {
    en: '{{file}} has no column that is surely an amount: a value, a weight or a quantity.',
    zh: '无法确定 {{file}} 的金额、重量或数量列。',
  },
  noCurrency: { en: '{{file}} does not say the currency of "{{column}}".', zh: '{{file}} 未注明“{{column}}”的币种。' },
  noUsableDate: {
    en: 'No row of {{file}} can be imported. Line {{line}} has no usable date: "{{cell}}".',
    zh: '{{file}} 中没有可导入的行。第 {{line}} 行没有可用的日期：“{{cell}}”。',
  },
  noUsableFlow: {
    en: 'No row of {{file}} can be imported. The flow of line {{line}} is neither import nor export: "{{cell}}".',
    zh: '{{file}} 中没有可导入的行。第 {{line}} 行既非进口也非出口：“{{cell}}”。',
  },
  noUsableAmount: {
    en: 'No row of {{file}} can be imported. Line {{line}} has no usable value, weight or quantity.',
    zh: '{{file}} 中没有可导入的行。第 {{line}} 行没有可用的金额、重量或数量。',
  },
  whichDateOrder: {
    en: 'The dates in the column "{{column}}" of {{file}} may have the day or the month first: {{examples}}.',
    zh: '{{file}} 的“{{column}}”列中，日期可能是日在前，也可能是月在前：{{examples}}。',
  },
  whichDecimalMark: {
    en: 'The numbers in the column "{{column}}" of {{file}} may have a decimal point or a decimal comma: {{examples}}.',
    zh: '{{file}} 的“{{column}}”列中，小数点可能是句点，也可能是逗号：{{examples}}。',
  },
  whichSheet: {
    en: '{{file}} has different tables, which may hold the same trade. Choose a sheet: {{sheets}}.',
    zh: '{{file}} 含有多张不同的表，可能是同一批贸易。请选择工作表：{{sheets}}。',
  },
  overlapFound: {
    en: 'New rows of {{files}} overlap what {{others}} covers ({{periods}}). They may be a revision, or more shipments.',
    zh: '{{files}} 的新记录与 {{others}} 覆盖的范围重叠（{{periods}}）。可能是修订，也可能是新增的货运。',
  },
  monthsCannotReplaceYear: {
    en: 'Months replace a year only when all twelve are there, and {{year}} has {{months}}.',
    zh: '十二个月齐全时才能替换全年数据，而 {{year}} 年只有 {{months}} 个月。',
  },

  // Why a file or sheet is left out
  leftOut: { en: 'Left out by your choice.', zh: '已按您的选择跳过。' },
  hiddenSheet: { en: 'The sheet is hidden.', zh: '该工作表已隐藏。' },
  noRecordsInSheet: { en: 'It holds no trade records.', zh: '其中没有贸易记录。' },
  summarySheet: { en: 'It sums up or describes another sheet.', zh: '它是其他工作表的汇总或说明。' },
  otherMeasure: { en: 'It gives another measure of the same trade.', zh: '它是同一批贸易的另一项指标。' },

  // Why a row is set aside
  rowWithoutDate: { en: 'No usable date: "{{cell}}".', zh: '没有可用的日期：“{{cell}}”。' },
  rowWithoutFlow: { en: 'Neither import nor export: "{{cell}}".', zh: '既非进口也非出口：“{{cell}}”。' },
  rowWithoutAmount: { en: 'No value, weight or quantity.', zh: '没有金额、重量或数量。' },
  rowTooLong: {
    en: 'More cells than the header has, so its columns may have slipped.',
    zh: '单元格多于表头，各列可能已错位。',
  },
  rowCutOff: { en: 'The file is cut off in the middle of this row.', zh: '文件在此行中间被截断。' },
  sumLine: { en: 'A footer or subtotal.', zh: '合计或小计行。' },
  bothFlows: { en: 'A sum or balance of imports and exports.', zh: '进出口的总额或差额。' },
  partOfFlow: { en: 'Already counted in the whole flow.', zh: '已计入进口或出口总额。' },
  otherSplit: { en: 'The same trade is imported at another level of detail.', zh: '同一笔贸易已按其他明细层级导入。' },
  totalOfParts: { en: 'A total whose parts are imported.', zh: '其分项已导入的合计。' },
  overlappingGroup: { en: 'A group that overlaps other rows.', zh: '与其他行重叠的集合。' },
  earlierRunningTotal: { en: 'A running total that a later month holds.', zh: '已包含在之后月份中的累计数。' },
  repeatedRow: { en: 'It repeats an earlier row.', zh: '与前面的某一行重复。' },
  rowLeftOut: { en: 'Not among the rows that you chose.', zh: '不在您所选的行之列。' },
  duplicateRow: { en: 'The same row is in another file.', zh: '其他文件中已有相同的行。' },

  // Warnings
  columnDoubtful: {
    en: 'The column "{{column}}" may hold {{field}}. It was left unmapped.',
    zh: '“{{column}}”列可能是 {{field}}，未予映射。',
  },
  // Only the reports of earlier imports have these five.
  headerPartlyRead: {
    en: 'A word in the header "{{column}}" is unknown. If it means thousands or the like, set the scale of the column.',
    zh: '表头“{{column}}”中有无法识别的词。如果它表示“千”等倍数，请设置该列的倍数。',
  },
  dollarsAssumed: {
    en: 'The column "{{column}}" names no currency, and was read as US dollars.',
    zh: '“{{column}}”列未注明币种，已按美元读取。',
  },
  currencyFromTitle: {
    en: 'By the title, the column "{{column}}" was read in units of {{scale}} {{currency}}.',
    zh: '根据标题，“{{column}}”列的单位按 {{scale}} {{currency}} 读取。',
  },
  unitFromTitle: {
    en: 'By the title, the column "{{column}}" was read as "{{unit}}".',
    zh: '根据标题，“{{column}}”列的单位按“{{unit}}”读取。',
  },
  groupsOverlap: {
    en: 'These groups of countries were imported beside some of their members, so trade may be counted twice: {{groups}}. Filter out one or the other.',
    zh: '以下国家集团与其部分成员同时导入，贸易额可能重复计算：{{groups}}。请筛除其中一方。',
  },

  layoutConstants: { en: 'The {{layout}} layout supplies {{constants}}.', zh: '{{layout}} 版式提供了 {{constants}}。' },
  mappingRemembered: {
    en: 'As you chose for the last file of this layout: {{choices}}.',
    zh: '沿用您上次为此版式所做的选择：{{choices}}。',
  },
  measureJoined: {
    en: 'The amounts of "{{sheet}}" were joined to these rows.',
    zh: '“{{sheet}}”中的数值已并入这些行。',
  },
  layoutStates: {
    en: 'The {{layout}} layout supplies the units: "{{line}}".',
    zh: '{{layout}} 版式提供了单位：“{{line}}”。',
  },
  unitStated: {
    en: 'The column "{{column}}" was read as "{{words}}", since the file says "{{line}}".',
    zh: '文件中写有“{{line}}”，因此“{{column}}”列按“{{words}}”读取。',
  },
  runningTotalsRead: {
    en: 'The months are running totals, so the last of each year was stored, as January to that month.',
    zh: '各月为累计数，因此只保存了每年最后一个月的数字，期间为 1 月至该月。',
  },
  restsKept: {
    en: 'Totals that hold more than their listed members: {{count}}. Each difference is kept as a "Rest of …" row.',
    zh: '有 {{count}} 个合计大于其所列分项之和。差额已保留为“其余”行。',
  },
  groupsSetAside: {
    en: 'These groups overlap other rows, and were set aside: {{groups}}.',
    zh: '以下集合与其他行重叠，未予导入：{{groups}}。',
  },
  namesUnproven: {
    en: 'These names were added as places of their own. If they hold other rows, under 0.5% counts twice: {{names}}.',
    zh: '以下名称已作为独立地区计入。即使它们包含其他行，重复部分也不足 0.5%：{{names}}。',
  },
  amountsWithheld: {
    en: 'Amounts of "{{column}}" that the publisher withheld: {{count}}.',
    zh: '“{{column}}”列有 {{count}} 个数额被发布方隐去。',
  },
  sectionsDropped: {
    en: 'The codes of "{{column}}" have the HS section in front, so {{from}} was read as {{to}}.',
    zh: '“{{column}}”列的编码前带有 HS 类号，{{from}} 已按 {{to}} 读取。',
  },
  codesAreNotHs: {
    en: 'The codes of "{{column}}" are not HS codes. They are kept before the names of the products.',
    zh: '“{{column}}”列的编码不是 HS 编码，已保留在商品名称之前。',
  },
  textInNumbers: {
    en: 'Cells of "{{column}}" that hold text, such as "{{example}}", were left empty: {{count}}.',
    zh: '“{{column}}”列有 {{count}} 个单元格是文字（如“{{example}}”），已留空。',
  },
  hsRepaired: {
    en: 'HS codes that got their leading zero back, such as {{from}} to {{to}}: {{count}}.',
    zh: '已为 {{count}} 个海关编码补回前导零，如 {{from}} 改为 {{to}}。',
  },
  unknownCountries: {
    en: 'Names in "{{column}}" that are no known country, and stay as they are ({{count}}): {{examples}}',
    zh: '“{{column}}”列有 {{count}} 个名称不是已知国家，已保留原样：{{examples}}',
  },
  localMidnights: {
    en: 'Every time in "{{column}}" is {{time}}: midnight in another time zone. Each date was read as the next day.',
    zh: '“{{column}}”列的时间均为 {{time}}，即另一时区的午夜。各日期已按次日读取。',
  },
  partsDiffer: {
    en: 'Totals that differ from their parts by more than 0.5%: {{count}}. The widest gap ({{where}}) has a total of {{total}} and parts of {{parts}}. The parts were imported.',
    zh: '有 {{count}} 个合计与其分项相差超过 0.5%。差距最大的（{{where}}）合计为 {{total}}，分项之和为 {{parts}}。已导入分项。',
  },
  periodsLeftOut: {
    en: 'These columns were not read, since they hold no amount for one period of up to twelve months: {{columns}}',
    zh: '以下列不是某一期间（最长十二个月）的数额，未予读取：{{columns}}',
  },
  rowCapReached: {
    en: 'The file has exactly {{rows}} rows, where its portal or spreadsheet stops. It was probably cut off.',
    zh: '文件恰好有 {{rows}} 行，正是网站或电子表格的行数上限，很可能已被截断。',
  },
  notesSkipped: {
    en: 'Lines of notes below the table that were passed over: {{count}}.',
    zh: '已跳过表格下方的 {{count}} 行注释。',
  },
  undecodableText: {
    en: 'Some characters are not valid {{encoding}}, and were replaced. Another encoding may fit.',
    zh: '部分字符不是有效的 {{encoding}}，已被替换。可尝试其他编码。',
  },
  formulasWithoutValues: {
    en: 'Formulas with no stored value, which were read as empty: {{count}}. Open the workbook and save it again.',
    zh: '有 {{count}} 个公式没有保存计算结果，已按空值读取。请打开工作簿后重新保存。',
  },
  ratesMissing: {
    en: 'Some amounts in {{currencies}} have no exchange rate. US dollar totals leave them out until you add one.',
    zh: '部分 {{currencies}} 金额没有汇率。添加汇率之前，美元合计不含这些金额。',
  },

  // Exchange rates
  notARateTable: {
    en: '{{file}} is no table of monthly rates. It needs a date, a currency or country, and a rate; or a date and a column for each currency.',
    zh: '{{file}} 不是月度汇率表。它需要日期、币种或国家、汇率三列，或日期列加每种货币一列。',
  },
  rateNamesUnknown: {
    en: 'The currency of these is not known, so their rates were left out: {{names}}.',
    zh: '无法确定以下名称的币种，其汇率已跳过：{{names}}。',
  },
  ratesUnusable: {
    en: 'Rates with no month or no positive number, which were left out: {{count}}.',
    zh: '有 {{count}} 个汇率缺少月份或不是正数，已跳过。',
  },
} satisfies Record<string, Translated>;
