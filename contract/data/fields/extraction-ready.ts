import { textInFormula } from '../../trade/formulas.ts';
import { CODE, COUNT_LABELS, COUNTS, FIGURE, MODEL_LABELS, SIZES, type Words } from './extraction-words.ts';

export const READY_EXTRACTIONS = ['count', 'volume', 'length', 'weight', 'percentage', 'model'] as const;
export type ReadyExtraction = (typeof READY_EXTRACTIONS)[number];

export const extracting = (source: string, pattern: string): string =>
  `REGEXEXTRACT(${source}, ${textInFormula(pattern)})`;

/** A marked size would be in its own unit, and not in the result's. */
export const takesExamples = (ready: ReadyExtraction | undefined): boolean => !ready || !(ready in SIZES);

const label = ({ latin, han }: Words): string => String.raw`(?:\b(?:${latin})|${han})`;
const unit = ({ latin, han }: Words): string => String.raw`\s*(?:(?:${latin})\b|${han})`;

/** "6 PCS SET" and "24 PCS/CTN" say what one pack holds, and not how many were shipped. */
const PACK = String.raw`\d${unit(COUNTS)}\s*(?:SET|PACK|PER\b|IN\b|/|装|套)`;
const SIGNS = String.raw`[\s:：.=#-]*`;
const LABELLED_MODEL = String.raw`${label(MODEL_LABELS)}(?:\s*(?:NO|NUMBER)\b)?${SIGNS}([A-Z-]*\d[A-Z\d]*(?:-[A-Z\d]+)*)`;
/** QTY-600 and USD2 would pass for codes. */
const BEFORE_AMOUNTS = String.raw`^(.*?)(?:\b(?:${COUNT_LABELS.latin}|USD|EUR|CNY|INR)|$)`;
/** The digits of a code, as in AB-12L or S304M, are no size. Those after a word, or the x of 6x330ML, are. */
const BEFORE_SIZE = String.raw`(?:^|[^A-Z\d.,-]|\D[.,]|[A-Z]{3}-?|[\d\s][X-])`;

/** The alternatives, in their order, for something that many descriptions state. */
export function readyParts(name: ReadyExtraction, source: string): string[] {
  const text = (pattern: string, within = source): string => extracting(within, `(?i)${pattern}`);
  const number = (before: string, after: string): string => `NUMBER(${text(`${before}(${FIGURE})${after}`)})`;
  switch (name) {
    case 'count':
      return [
        number(label(COUNT_LABELS) + SIGNS, unit(COUNTS)),
        `IF(ISBLANK(${text(PACK)}), ${number('', unit(COUNTS))})`,
      ];
    case 'percentage':
      return [number('', String.raw`\s*(?:[%％]|PCT\b|PER ?CENT\b)`)];
    case 'model':
      return [text(LABELLED_MODEL), text(String.raw`\b(${CODE})`, text(BEFORE_AMOUNTS))].map(
        (part) => `UPPER(${part})`,
      );
    default:
      return SIZES[name].map(
        ({ factor, ...words }) => number(BEFORE_SIZE, unit(words)) + (factor === 1 ? '' : ` * ${factor}`),
      );
  }
}
