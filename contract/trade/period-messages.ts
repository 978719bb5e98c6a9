import type { Translated } from '../core/messages.ts';

export const periodMessages = {
  dayComesFirst: { en: 'Day first: {{example}} is {{date}}', zh: '日在前：{{example}} 即 {{date}}' },
  monthComesFirst: { en: 'Month first: {{example}} is {{date}}', zh: '月在前：{{example}} 即 {{date}}' },
  whichFiscalStart: {
    en: '{{file}} does not say in which month its fiscal years begin: {{examples}}.',
    zh: '{{file}} 未说明其财年从哪个月开始：{{examples}}。',
  },
  fiscalYearIs: { en: '"{{example}}" runs from {{from}} to {{to}}', zh: '“{{example}}”指 {{from}} 至 {{to}}' },
  fiscalYearsRead: {
    en: 'The years are fiscal years: "{{example}}" runs from {{from}} to {{to}}.',
    zh: '年份按财年读取：“{{example}}”指 {{from}} 至 {{to}}。',
  },
  fiscalYearSpansTwo: {
    en: 'The fiscal year "{{example}}" in {{file}} spans two calendar years, so it cannot begin in January.',
    zh: '{{file}} 中的财年“{{example}}”跨两个自然年，不可能从 1 月开始。',
  },
  fiscalStartUnused: {
    en: 'The first month of a fiscal year was given, but no period in {{files}} needs one. Fiscal years look like 2024-25 or FY2025.',
    zh: '已指定财年的起始月份，但 {{files}} 中没有需要它的期间。财年的写法如 2024-25 或 FY2025。',
  },
  coversLeavesOutRecords: {
    en: 'This import has records from {{from}} to {{to}}, so its months must take in all of those.',
    zh: '此次导入在 {{from}} 至 {{to}} 有记录，所填月份必须包含这一范围。',
  },
  partYears: {
    en: 'The records for {{periods}} cover only those months, and are not compared with a whole year.',
    zh: '{{periods}} 的记录只涵盖这些月份，不与全年比较。',
  },
} satisfies Record<string, Translated>;
