import type { Locale } from '../../contract/core/messages.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import type { Figures, Query } from '../../contract/trade/query.ts';
import type { CellKind, CellValue, Column } from './sheet.ts';
import { wordingIn } from './wording.ts';
import { basisName } from '../../contract/trade/units.ts';

export interface ColumnOf<Row> extends Column {
  read(row: Row): CellValue;
}

export function columnOf<Row>(
  name: string,
  header: string,
  kind: CellKind,
  read: (row: Row) => CellValue,
): ColumnOf<Row> {
  return {
    name,
    header,
    kind,
    read,
    width: Math.min(40, Math.max(kind === 'money' || kind === 'amount' ? 22 : 14, header.length + 4)),
  };
}

const own = (amounts: Record<string, number>, key: string): number | null =>
  Object.hasOwn(amounts, key) ? (amounts[key] ?? null) : null;

/** A price comes with all that went into it, so that a reader can redo the division. */
export function figureColumns(
  total: Figures,
  { priceBasis, currency: shownCurrency }: Pick<Query, 'priceBasis' | 'currency'>,
  language: Locale,
): ColumnOf<Figures>[] {
  const say = wordingIn(language);
  const currency = shownCurrency ?? 'USD';
  const inUsd = shownCurrency ? '' : 'Usd';
  const unit = basisName(priceBasis);
  const column = columnOf<Figures>;
  return [
    column('records', say('recordCount'), 'count', (row) => row.records),
    column(`value${inUsd}`, say('value', { currency }), 'money', (row) => row.valueUsd),
    column('weightKg', FIELD_LABELS.weightKg[language], 'amount', (row) => row.weightKg),
    column('price', say('price', { currency, unit }), 'price', (row) => row.price),
    column(`pricedValue${inUsd}`, say('pricedValue', { currency }), 'money', (row) => row.pricedValueUsd),
    column(
      'pricedAmount',
      say(unit === priceBasis ? 'pricedWeight' : 'pricedQuantity', { unit }),
      'amount',
      (row) => row.pricedAmount,
    ),
    column('priceCoverage', say('coverage'), 'share', (row) => row.priceCoverage),
    ...Object.keys(total.quantity).map((key) =>
      column(`quantity ${key}`, say('quantity', { unit: key }), 'amount', (row) => own(row.quantity, key)),
    ),
    ...Object.keys(total.unconverted).map((key) =>
      column(`unconverted ${key}`, say('unconverted', { currency: key }), 'money', (row) => own(row.unconverted, key)),
    ),
    column('firstSeen', say('firstSeen'), 'text', (row) => row.firstSeen),
    column('lastSeen', say('lastSeen'), 'text', (row) => row.lastSeen),
  ];
}
