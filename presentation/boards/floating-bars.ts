import type { Plot, Series } from '../../contract/analysis/boards/index.ts';
import type { Address } from '../panels/index.ts';

const [TICKS, LABEL_ROOM] = [8, 0.07];

const endsOf = ({ values }: Series, bases: number[]) =>
  values.map((size, place) => {
    const from = bases[place] ?? 0;
    return { low: Math.min(from, from + (size ?? 0)), high: Math.max(from, from + (size ?? 0)) };
  });

/** Office has no floating bar, so each stands on an invisible one. One that crosses zero is two bars. */
export function floating(own: Series, bases: number[], names: [base: string, size: string], { t }: Address): Series[] {
  const ends = endsOf(own, bases);
  const base = ends.map(({ low, high }) => Math.max(low, 0) + Math.min(high, 0));
  const above = ends.map(({ low, high }) => Math.max(high, 0) - Math.max(low, 0));
  const below = ends.map(({ low, high }) => Math.min(low, 0) - Math.min(high, 0));
  return [
    { name: names[0], as: 'base', values: base, colour: own.colour },
    { ...own, name: names[1], values: above.map((size, place) => (own.values[place] === null ? null : size)) },
    ...(below.some((size) => size < 0) ? [{ ...own, name: t('documents.belowZero'), values: below }] : []),
  ];
}

/** In round steps, with room for a label beyond the last bar. */
function scaleOf(low: number, high: number): Plot['scale'] {
  if (low === high) return undefined;
  const room = (high - low) * LABEL_ROOM;
  const rough = (high - low) / TICKS;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  return {
    min: low < 0 ? Math.floor((low - room) / step) * step : 0,
    max: high > 0 ? Math.ceil((high + room) / step) * step : 0,
    step,
  };
}

/**
 * Office takes no label outside a stacked bar, and one inside would hide a thin bar. So each step is followed by an
 * invisible bar of its own size, which has the label at its foot. `texts` are the labels on a screen.
 */
export function waterfall(
  own: Series,
  bases: number[],
  texts: string[],
  address: Address,
): Pick<Plot, 'series' | 'scale'> {
  const { t } = address;
  const ends = endsOf(own, bases);
  const labels: Series = {
    name: t('documents.label'),
    as: 'base',
    colour: own.colour,
    values: ends.map(({ low, high }, place) =>
      own.values[place] === null ? null : Math.abs(own.values[place] ?? 0) * (low < 0 && high <= 0 ? -1 : 1),
    ),
    labels: own.values.map((size, place) => ((size ?? 0) < 0 ? '-' : texts[place]?.startsWith('+') ? '+' : '')),
  };
  return {
    series: [
      { ...own, as: 'cells' },
      ...floating(own, bases, [t('documents.base'), t('documents.size')], address),
      labels,
    ],
    scale: scaleOf(Math.min(0, ...ends.map(({ low }) => low)), Math.max(0, ...ends.map(({ high }) => high))),
  };
}
