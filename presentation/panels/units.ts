import { isFieldRef } from '../../contract/trade/field-refs.ts';
import type { Figures, PriceBasis, Selection } from '../../contract/trade/query.ts';
import type { Params } from './scope.ts';

export const USD = 'USD';

export const UNITS_OFFERED = 20;

function basesOf(total: Figures): PriceBasis[] {
  const declared = Object.keys(total.quantity).filter((unit) => total.weightKg === null || !/^(kg|t)$/i.test(unit));
  const units = declared.slice(0, UNITS_OFFERED).map((unit): PriceBasis => `unit:${unit}`);
  return total.weightKg === null && units.length > 0 ? units : ['kg', 't', ...units];
}

/** The price's basis and the currency, from `per` and `in`. A choice that the selection cannot honour gives way. */
export function unitsFor(selection: Selection | undefined, { per, in: wanted }: Params) {
  const bases = selection ? basesOf(selection.total) : [];
  const priceBasis: PriceBasis = isFieldRef(per) ? per : (bases.find((basis) => basis === per) ?? bases[0] ?? 'kg');
  const declared = selection?.currencies.filter((code) => /^[A-Z]{3}$/.test(code)) ?? [];
  const lacksRates = selection?.total.valueUsd === null && declared.length === 1;
  const shown = [USD, ...declared].find((code) => code === wanted) ?? (lacksRates ? declared[0] : undefined) ?? USD;
  return { priceBasis, currency: shown === USD ? undefined : shown, bases, declared };
}
