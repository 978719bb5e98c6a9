import type { Translated } from '../core/messages.ts';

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
} satisfies Record<string, Translated>;
