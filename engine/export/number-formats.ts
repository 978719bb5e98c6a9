import type { Plot } from '../../contract/analysis/boards/index.ts';
import type { Locale } from '../../contract/core/messages.ts';

const [TEN_THOUSAND, HUNDRED_MILLION] = ['万', '亿'];

/** A comma after the digits divides by a thousand. Chinese counts by ten thousands, so there a written point does the rest. */
const SCALES: Record<Locale, [from: number, code: string][]> = {
  en: [
    [1e12, '0.00,,,,"T"'],
    [1e9, '0.00,,,"B"'],
    [1e7, '#,##0.0,,"M"'],
    [1e6, '0.00,,"M"'],
  ],
  zh: [
    [1e8, `0"."00,,"${HUNDRED_MILLION}"`],
    [1e5, `0"."0,"${TEN_THOUSAND}"`],
  ],
};

/** Excel's format for a chart's figures: short, with the digits that tell them apart. */
export function shortFormat({ series, isRatio }: Plot, language: Locale): string {
  if (isRatio) return '#,##0.0%';
  const largest = Math.max(0, ...series.flatMap(({ values }) => values.map((value) => Math.abs(value ?? 0))));
  const isWhole = series.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)));
  const scaled = SCALES[language].find(([from]) => largest >= from)?.[1];
  return scaled ?? (largest >= 100 || (isWhole && largest >= 10) ? '#,##0' : largest >= 0.1 ? '0.00' : '0.0000');
}
