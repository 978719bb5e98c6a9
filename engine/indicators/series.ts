import type { SeriesMeasure } from '../../contract/analysis/indicators/index.ts';
import { comparableAmount, soleQuantity } from '../../contract/trade/figures.ts';
import type { Figures } from '../../contract/trade/query.ts';

/** A covered period's figure. Without records an amount is zero; one that covers too little, or lacks a rate, is unknown. */
export function pointOf(figures: Figures | undefined, measure: SeriesMeasure, total: Figures): number | null {
  if (measure === 'quantity' ? !soleQuantity(total) : total[measure] === null) return null;
  if (!figures) return measure === 'price' ? null : 0;
  const lacksRate = measure === 'valueUsd' && Object.keys(figures.unconverted).length > 0;
  return lacksRate ? null : comparableAmount(figures, measure);
}
