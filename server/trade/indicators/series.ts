import type { SeriesMeasure } from '../../../contract/indicators/index.ts';
import { amountOf, hasReliablePrice, soleQuantity } from '../../../contract/trade/figures.ts';
import type { Figures } from '../../../contract/trade/query.ts';

/** A covered period's figure. Without records an amount is zero; a weak price or a value that lacks a rate is unknown. */
export function pointOf(figures: Figures | undefined, measure: SeriesMeasure, total: Figures): number | null {
  if (measure === 'price') return figures && hasReliablePrice(figures) ? figures.price : null;
  if (measure === 'quantity' ? !soleQuantity(total) : total[measure] === null) return null;
  if (!figures) return 0;
  return measure === 'valueUsd' && Object.keys(figures.unconverted).length > 0 ? null : amountOf(figures, measure);
}
