import type { Random } from '../../../sample/random.ts';
import { currencyNames, type Language } from './languages.ts';
import type { Measure, Trade } from './trade.ts';

/** `label` is the measure's own name, in a header, a cell or a block's label. `split` puts the scale in a footnote. */
export type UnitPlace = 'label' | 'title' | 'footnote' | 'column' | 'split' | 'nowhere';

export interface Units {
  scales: Record<Measure, number>;
  decimals: Record<Measure, number>;
  texts: Record<Measure, string>;
  /** The currency without its scale. */
  currency: string;
}

export function drawUnits(random: Random, trade: Trade, language: Language, scale: number): Units {
  const currency = random.pick(currencyNames(language, trade.currency));
  const phrase = random.pick(language.scales[scale] ?? ['¤']);
  // French drops the vowel of "de" only before another.
  const value = (/^[AEIO]/.test(currency) ? phrase : phrase.replace("d'", 'de ')).replace('¤', currency);
  const inTonnes = scale > 1e3 || random.chance(0.5);
  return {
    scales: { value: scale, weight: inTonnes ? 1000 : 1 },
    decimals: { value: scale === 1e6 ? random.pick([1, 2]) : random.pick([0, 0, 1, 2]), weight: inTonnes ? 1 : 0 },
    texts: { value, weight: inTonnes ? language.tonnes : language.kg },
    currency,
  };
}

/** As the file gives it: in its scale, and rounded. */
export const published = ({ scales, decimals }: Units, measure: Measure, amount: number): number =>
  Number((amount / scales[measure]).toFixed(decimals[measure]));
