import type { Translated } from '../core/messages.ts';

/** They name datasets and files only through `sources`, and no figure or cell, so that any holder may read them. */
export const doubtMessages = {
  doubtCutOff: {
    en: 'Some records of {{sources}} come from a file that was probably cut off, so totals may be too low.',
    zh: '{{sources}} 的部分记录来自可能被截断的文件，合计可能偏低。',
  },
  doubtTextAmounts: {
    en: 'Some records of {{sources}} come from a file in which some amounts were text and were left empty, so totals may be too low.',
    zh: '{{sources}} 的部分记录来自有些数额是文字的文件，这些数额已留空，合计可能偏低。',
  },
  doubtWithheld: {
    en: 'Some records of {{sources}} come from a file whose publisher withheld some amounts, so totals may be too low.',
    zh: '{{sources}} 的部分记录来自发布方未公开某些数额的文件，合计可能偏低。',
  },
  doubtFormulas: {
    en: 'Some records of {{sources}} come from a workbook whose formulas had no stored values, so totals may be too low.',
    zh: '{{sources}} 的部分记录来自公式没有保存结果的工作簿，合计可能偏低。',
  },
  doubtRejectedRows: {
    en: 'Some records of {{sources}} come from a file of which some rows could not be read, so totals may be too low.',
    zh: '{{sources}} 的部分记录来自有些行无法读取的文件，合计可能偏低。',
  },
  doubtTotalsDiffer: {
    en: "Some records of {{sources}} come from a file whose rows do not add up to the publisher's own totals.",
    zh: '{{sources}} 的部分记录来自各行之和与发布方合计不符的文件。',
  },
  doubtCountedTwice: {
    en: 'Some records of {{sources}} come from a file that may list groups beside their members, so trade may count twice.',
    zh: '{{sources}} 的部分记录来自可能同时列出国家组及其成员的文件，贸易可能被重复计算。',
  },
  doubtGarbledText: {
    en: 'Some records of {{sources}} come from a file with characters that could not be read, so names may be garbled.',
    zh: '{{sources}} 的部分记录来自含有无法识别字符的文件，名称可能有乱码。',
  },
} satisfies Record<string, Translated>;

/** What stays uncertain about an imported file. It is stored with the file, under the code of its note. */
export type Doubt = keyof typeof doubtMessages;
export const DOUBTS = Object.keys(doubtMessages) as Doubt[];
