import type { Translated } from '../../core/messages.ts';

/** Of turning files into cells, and of comparing their rows with the workspace. */
export const readingMessages = {
  jsonIsError: {
    en: '{{file}} holds an error that a server answered with, and no data: {{reason}}',
    zh: '{{file}} 中是服务器返回的错误，没有数据：{{reason}}',
  },
  jsonIsNoTable: {
    en: '{{file}} is JSON that holds no table. A table is a list of objects, or a list of lists with the header first.',
    zh: '{{file}} 是 JSON，但其中没有表格。表格应为对象列表，或首行为表头的列表的列表。',
  },
  jsonHasMorePages: {
    en: 'The file is one page of a longer answer, and links to the next. The rows of the other pages are missing.',
    zh: '该文件只是完整结果中的一页，并带有下一页的链接。其他页的行不在其中。',
  },
  readInEncoding: {
    en: 'The file is not Unicode, and was read as {{encoding}}: {{cells}}. If that looks wrong, choose another encoding.',
    zh: '该文件不是 Unicode，已按 {{encoding}} 读取：{{cells}}。如有乱码，请另选编码。',
  },
  codesChanged: {
    en: '{{files}} seems to have rows of {{others}} under other codes ({{periods}}). It may be a revision, or other goods.',
    zh: '{{files}} 似乎以其他编码列出了 {{others}} 中的行（{{periods}}）。可能是修订，也可能是其他商品。',
  },
  rowsVanished: {
    en: '{{files}} repeats rows of {{others}} and lacks some others ({{periods}}). It may be a revision, or an extract.',
    zh: '{{files}} 重复了 {{others}} 的部分行，但缺少其余的行（{{periods}}）。可能是修订，也可能只是摘录。',
  },
  partCannotReplacePeriod: {
    en: 'The records of {{period}} can be replaced only by rows for all of it, and these cover {{months}} of its months.',
    zh: '只有覆盖整个期间的行才能替换 {{period}} 的记录，而这些行只覆盖其中 {{months}} 个月。',
  },
  restsAdjusted: {
    en: 'Rows of another file belong to the same totals, so "Rest of …" rows were adjusted to keep those totals: {{count}}.',
    zh: '其他文件中有属于同一合计的行，为保持合计不变，已调整 {{count}} 条“其余”行。',
  },
  restsExceeded: {
    en: 'With the rows of other files, the members of some totals come to more than the totals: {{count}}. The members are kept.',
    zh: '加上其他文件的行后，有 {{count}} 个合计小于其各成员之和。已保留各成员。',
  },
} satisfies Record<string, Translated>;
