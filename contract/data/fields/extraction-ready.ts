import { fieldInFormula, textInFormula } from '../../trade/formulas.ts';
import { CODE, COUNT_LABELS, COUNTS, FIGURE, MODEL_LABELS, SIZES, type Words } from './extraction-words.ts';

export const READY_EXTRACTIONS = ['count', 'volume', 'length', 'weight', 'percentage', 'model'] as const;
export type ReadyExtraction = (typeof READY_EXTRACTIONS)[number];

export const extracting = (source: string, pattern: string): string =>
  `REGEXEXTRACT(${fieldInFormula(source)}, ${textInFormula(pattern)})`;

export const firstOf = (parts: string[]): string =>
  parts.length > 1 ? `COALESCE(\n  ${parts.join(',\n  ')}\n)` : parts.join('');

const label = ({ latin, han }: Words): string => String.raw`(?:\b(?:${latin})|${han})`;
const unit = ({ latin, han }: Words): string => String.raw`\s*(?:(?:${latin})\b|${han})`;

/** "6 PCS SET" and "24 PCS/CTN" say what one pack holds, and not how many were shipped. */
const PACK = String.raw`(?i)\d${unit(COUNTS)}\s*(?:SET|PACK|PER\b|IN\b|/|装|套)`;
const SIGNS = String.raw`[\s:：.=#-]*`;

/** The formula for something that many descriptions state. `source` is the name of the field that it reads. */
export function readyFormula(name: ReadyExtraction, source: string): string {
  const text = (pattern: string): string => extracting(source, `(?i)${pattern}`);
  const number = (before: string, after: string): string => `NUMBER(${text(`${before}(${FIGURE})${after}`)})`;
  switch (name) {
    case 'count':
      return firstOf([
        number(label(COUNT_LABELS) + SIGNS, unit(COUNTS)),
        `IF(ISBLANK(${extracting(source, PACK)}), ${number('', unit(COUNTS))})`,
      ]);
    case 'percentage':
      return number('', String.raw`\s*(?:[%％]|PCT\b|PER ?CENT\b)`);
    case 'model':
      return `UPPER(${firstOf([
        text(String.raw`${label(MODEL_LABELS)}(?:\s*(?:NO|NUMBER)\b)?${SIGNS}([A-Z-]*\d[A-Z\d]*(?:-[A-Z\d]+)*)`),
        // Not past a count's label or a currency, which would pass for a code's letters.
        `REGEXEXTRACT(${text(String.raw`^(.*?)(?:\b(?:${COUNT_LABELS.latin}|USD|EUR|CNY|INR)|$)`)}, ${textInFormula(String.raw`(?i)\b(${CODE})`)})`,
      ])})`;
    default:
      return firstOf(
        SIZES[name].map(
          // The digits of a code, as in AB-12L or S304M, are no size. Those after the x of 6x330ML are.
          ({ factor, ...words }) =>
            number(String.raw`(?:^|[^A-Z\d.,-]|\D[.,]|[A-Z]{3}-?|[\d\s][X-])`, unit(words)) +
            (factor === 1 ? '' : ` * ${factor}`),
        ),
      );
  }
}
