import { formatValue } from '../../contract/analysis/indicators/table.ts';
import { namedKey } from '../../contract/trade/code-names.ts';
import { compare } from '../../contract/trade/comparison.ts';
import type { Grouping } from '../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { Filter, Group } from '../../contract/trade/query.ts';
import { shortened } from '../chart/index.ts';
import { narrowToGroup } from '../filter/edit.ts';
import type { Found } from '../indicators/asking.ts';
import { inSentence, type Answer, type ViewScope } from '../panels/index.ts';
import { formatGrowth } from '../words/format.ts';

export interface Changes {
  change: Found<'change'>;
  /** For each field, the groups whose value moved most. */
  movers: Answer[];
  turnovers: Found<'turnover'>[];
}

export interface Sentence {
  text: string;
  /** The records that it speaks of. */
  filter: Filter;
}

/** A mover that explains less of the change than this is not worth a sentence. */
const LEAST_PART = 0.1;

/** A period's change in words: its size, price against volume, who and what drove it, and who came and went. */
export function changeSentences({ change: { finding }, movers, turnovers }: Changes, scope: ViewScope): Sentence[] {
  const { t, locale, currency } = scope;
  const { base, current, changeUsd, volumeEffectUsd, priceEffectUsd, unpricedEffectUsd } = finding;
  if (!base || !current || changeUsd === null) return [];
  const money = (amount: number | null): string =>
    t('changes.money', {
      amount: formatValue(Math.abs(amount ?? 0), 'money', locale),
      currency: currency ?? t('views.units.usd'),
    });
  const wayOf = (amount: number): 'up' | 'down' => (amount < 0 ? 'down' : 'up');
  const [before, after] = [base.figures.valueUsd ?? 0, current.figures.valueUsd ?? 0];
  const kindOf = (field: Grouping): string => inSentence(fieldLabel(field, locale));
  const nameOf = (field: Grouping, key: string | null, label?: Group['label']): string =>
    shortened(namedKey(field, key, label, locale), 60);
  /** What has no records now is shown as it was. */
  const recordsOf = (field: Grouping, key: string | null, isGone: boolean): Filter =>
    narrowToGroup((isGone ? base : current).filter, [field], [key]);

  const overall = t(`changes.total.${changeUsd === 0 ? 'flat' : wayOf(changeUsd)}`, {
    ...{
      current: current.label,
      base: base.label,
      before: money(before),
      after: money(after),
      amount: money(changeUsd),
    },
    growth: formatGrowth(before > 0 ? changeUsd / before : 'new', t('views.new')),
  });
  const effects =
    volumeEffectUsd !== null &&
    priceEffectUsd !== null &&
    base.figures.price !== null &&
    current.figures.price !== null &&
    t('changes.effects', {
      volume: t(`changes.effect.${wayOf(volumeEffectUsd)}`, { amount: money(volumeEffectUsd) }),
      price: t(`changes.effect.${wayOf(priceEffectUsd)}`, { amount: money(priceEffectUsd) }),
      before: formatValue(base.figures.price, 'price'),
      after: formatValue(current.figures.price, 'price'),
    });

  const unpriced =
    unpricedEffectUsd && Math.abs(unpricedEffectUsd) >= 1
      ? t('changes.unpriced', {
          effect: t(`changes.effect.${wayOf(unpricedEffectUsd)}`, { amount: money(unpricedEffectUsd) }),
        })
      : '';

  const drivers = movers.flatMap(({ query: { by: [field = 'flow'] = [] }, result }, place) => {
    const moved = result.rows.flatMap((row) => {
      const size = compare('difference', row.change, { measure: 'valueUsd', whole: undefined });
      return typeof size === 'number' && size !== 0 && row.keys[0] !== null ? { ...row, size } : [];
    });
    if (result.rows.length < 2) return [];
    const largest = (way: 'up' | 'down') => moved.find(({ size }) => wayOf(size) === way);
    const [leader, against] = [largest(wayOf(changeUsd)), largest(wayOf(-changeUsd))];
    const isTold = place === 0 && against && Math.abs(against.size) >= LEAST_PART * Math.abs(changeUsd);
    return [...new Set([leader, isTold ? against : undefined])].flatMap((row): Sentence[] => {
      if (!row) return [];
      const key = row.keys[0] ?? null;
      const text = t(`changes.mover.${wayOf(row.size)}`, {
        kind: kindOf(field),
        name: nameOf(field, key, row.label),
        amount: money(row.size),
      });
      return [{ text, filter: recordsOf(field, key, row.figures.records === 0) }];
    });
  });

  // Companies come and go more than countries, so the last field that has any tells it.
  const turnover = turnovers.findLast(
    ({ finding: { counts } }) => counts.new + counts.returned + counts.lost > 0,
  )?.finding;
  const comings = (['new', 'lost'] as const).flatMap((way): Sentence[] => {
    const rows = turnover?.rows.filter(({ state }) => state === way || (way === 'new' && state === 'returned')) ?? [];
    const sizeOf = ({ valueUsd, baseValueUsd }: (typeof rows)[number]): number =>
      (way === 'new' ? valueUsd : baseValueUsd) ?? 0;
    const [first] = rows.toSorted((a, b) => sizeOf(b) - sizeOf(a));
    if (!turnover || !first) return [];
    const { by, counts } = turnover;
    const number = formatValue(way === 'new' ? counts.new + counts.returned : counts.lost, 'count');
    const text = t(`changes.${way}`, {
      kind: kindOf(by),
      number,
      name: nameOf(by, first.key),
      amount: money(sizeOf(first)),
    });
    return [{ text, filter: recordsOf(by, first.key, way === 'lost') }];
  });

  return [
    { text: overall, filter: current.filter },
    ...(effects ? [{ text: `${effects} ${unpriced}`.trim(), filter: current.filter }] : []),
    ...drivers,
    ...comings,
  ];
}
