import { formatValue } from '../../contract/analysis/indicators/table.ts';
import { amountTicks, axis, GAIN, hoverText, LOSS, placeTicks, type Figure } from '../chart/index.ts';
import type { Pen } from '../panels/index.ts';

export interface Step {
  label: string;
  size: number | null;
}

const LABEL_WIDTH = 18;

/** From one sum, by way of the effects, to another. Without a `first`, it starts at zero, and ends at the effects' sum. */
export function drawWaterfall(
  first: Step | undefined,
  effects: Step[],
  last: Step,
  title: string,
  { locale, colours }: Pick<Pen, 'locale' | 'colours'>,
): Figure {
  const reached = (count: number): number =>
    effects.slice(0, count).reduce((sum, { size }) => sum + (size ?? 0), first?.size ?? 0);
  const sumOf = (step: Step) => ({
    ...step,
    from: 0,
    kind: first ? ('money' as const) : ('gain' as const),
    color: colours.primary,
  });
  const steps = [
    ...(first ? [sumOf(first)] : []),
    ...effects.map((step, place) => ({
      ...step,
      from: reached(place),
      kind: 'gain' as const,
      color: (step.size ?? 0) < 0 ? LOSS : GAIN,
    })),
    sumOf(last),
  ];
  return {
    data: [
      {
        type: 'bar',
        x: steps.map((_, index) => index),
        y: steps.map(({ size }) => size ?? 0),
        ...{ base: steps.map(({ from }) => from) },
        marker: { color: steps.map(({ color }) => color) },
        text: steps.map(({ size, kind }) => formatValue(size, kind, locale)),
        textposition: 'outside',
        textfont: { color: colours.text },
        cliponaxis: false,
        hovertext: steps.map(({ label, size, kind }) => hoverText(label, formatValue(size, kind))),
        hoverinfo: 'text',
      },
    ],
    layout: {
      bargap: 0.35,
      hovermode: 'x',
      margin: { l: 12, r: 16, t: 16, b: 8 },
      xaxis: axis(
        '',
        colours,
        placeTicks(
          steps.map(({ label }) => label),
          LABEL_WIDTH,
        ),
      ),
      yaxis: axis(
        title,
        colours,
        amountTicks(
          steps.map(({ from, size }) => from + (size ?? 0)),
          locale,
        ),
      ),
    },
  };
}
