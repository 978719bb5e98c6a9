import type { Translated } from '../../core/messages.ts';

export const forecastMessages = {
  historyTooShort: {
    en: 'A forecast needs {{needed}} months with a reliable price, and there are {{months}}. Widen the period or the selection.',
    zh: '预测需要 {{needed}} 个月的可靠价格，目前只有 {{months}} 个月。请扩大时间范围或筛选范围。',
  },
  horizonOutOfRange: { en: 'Enter 1 to 18 months.', zh: '请输入 1 至 18 个月。' },
  monthRequired: { en: 'Enter a month, such as 2026-03.', zh: '请输入月份，例如 2026-03。' },
  forecastUpToDate: {
    en: 'The prices are the same as when this forecast was last published.',
    zh: '自上次发布以来，价格数据没有变化。',
  },
  forecastIsKept: {
    en: 'A published forecast is kept for its track record. Delist it instead.',
    zh: '已发布的预测须保留以供回顾，请改为下架。',
  },
  forecastLocked: { en: 'Buy this forecast to see it.', zh: '购买后即可查看该预测。' },
  forecastAlreadyBought: {
    en: 'You have already bought this forecast. You can renew it on its page.',
    zh: '您已购买该预测，可在其页面续费。',
  },
  seriesFileTooLarge: {
    en: '{{file}} has over two million cells. Split it.',
    zh: '{{file}} 超过两百万个单元格，请拆分后重试。',
  },
  seriesColumnMissing: {
    en: '{{file}} has no column "{{column}}". It needs series, month and value.',
    zh: '{{file}} 缺少“{{column}}”列。需要 series、month 和 value 三列。',
  },
  seriesMonthUnusable: {
    en: '{{file}}, line {{line}}: "{{text}}" is not a month.',
    zh: '{{file}} 第 {{line}} 行：“{{text}}”不是月份。',
  },
  seriesValueUnusable: {
    en: '{{file}}, line {{line}}: "{{text}}" is not a number.',
    zh: '{{file}} 第 {{line}} 行：“{{text}}”不是数字。',
  },
  seriesMonthRepeated: {
    en: '{{file}}, line {{line}}: the series "{{series}}" has {{month}} twice.',
    zh: '{{file}} 第 {{line}} 行：序列“{{series}}”中 {{month}} 出现了两次。',
  },
} satisfies Record<string, Translated>;
