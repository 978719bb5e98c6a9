import { TIME_DIMENSIONS, type Grain, type TimeDimension } from '../../contract/trade/fields.ts';
import { FIELD_LABELS } from '../../contract/trade/labels.ts';
import { grainOf, monthsIn, monthsOfAll } from '../../contract/trade/periods.ts';
import { amountsOf } from './metrics.ts';
import type { Params, ViewScope } from './scope.ts';

/** A list to tick any of. `toggled` gives the text of its parameter with one of them ticked or unticked. */
export interface Checks {
  widget: 'checks';
  label: string;
  options: { value: string; label: string }[];
  chosen: string[];
  param: string;
  toggled: (text: string | undefined, value: string) => string | undefined;
}

/** A control, as the screen is to show it. `measures` is the list of fields that a table can add as columns. */
export type Chooser =
  | { widget: 'measures' }
  | Checks
  | {
      /** A picker has room for more options than a switcher. A step is a picker that follows the one before it. */
      widget: 'switcher' | 'picker' | 'step';
      label: string;
      options: { value: string; label: string }[];
      value: string;
      paramsOf: (value: string) => Params;
    };

/** One thing that can be chosen about a panel. */
export interface Option<Value> {
  /** From the address. What it lacks or gets wrong, the selection decides. */
  read: (scope: ViewScope) => Value;
  /** The parameters that a tile keeps, so that other records do not decide otherwise. */
  pinned?: (scope: ViewScope) => Params;
  control?: (scope: ViewScope) => Chooser[];
}

export type OptionSchema<Values> = { [Name in keyof Values]: Option<Values[Name]> };

export function readOptions<Values>(schema: OptionSchema<Values>, scope: ViewScope): Values {
  const options = Object.entries<Option<unknown>>(schema);
  return Object.fromEntries(options.map(([name, option]) => [name, option.read(scope)])) as Values;
}

export function pinnedOptions<Values>(schema: OptionSchema<Values>, scope: ViewScope): Record<string, string> {
  const params = Object.values<Option<unknown>>(schema).flatMap((option) =>
    Object.entries(option.pinned?.(scope) ?? {}),
  );
  return Object.fromEntries(params.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
}

interface Choice<Value extends string> {
  param: string;
  label: (scope: ViewScope) => string;
  offered: (scope: ViewScope) => readonly Value[];
  /** Unless one is chosen. */
  usual: (scope: ViewScope) => Value;
  labelOf: (value: Value, scope: ViewScope) => string;
  widget?: 'picker';
}

/** One of a few values, under one parameter. */
export function choiceOption<const Value extends string>(choice: Choice<Value>): Option<Value> {
  const { param, label, offered, usual, labelOf, widget = 'switcher' } = choice;
  const read = (scope: ViewScope): Value =>
    offered(scope).find((value) => value === scope.params[param]) ?? usual(scope);
  return {
    read,
    pinned: (scope) => ({ [param]: read(scope) }),
    control: (scope) => [
      {
        widget,
        label: label(scope),
        options: offered(scope).map((value) => ({ value, label: labelOf(value, scope) })),
        value: read(scope),
        paramsOf: (value) => ({ [param]: value }),
      },
    ],
  };
}

/** One parameter, whatever the selection. */
export const paramOption = <Value>(param: string, parse: (text: string | undefined) => Value): Option<Value> => ({
  read: ({ params }) => parse(params[param]),
  pinned: ({ params }) => ({ [param]: params[param] }),
});

/** What follows from another option in this scope. */
export const mapOption = <From, To>(option: Option<From>, map: (value: From, scope: ViewScope) => To): Option<To> => ({
  ...option,
  read: (scope) => map(option.read(scope), scope),
});

/** How many rows a long table shows. "Show more rows" holds a larger number. */
export const limitOption = (first: number, most: number): Option<number> =>
  paramOption('rows', (text) => Math.min(Math.max(Math.trunc(Number(text)) || first, first), most));

export const amountsIn = ({ selection, currency }: ViewScope) => amountsOf(selection.total, currency !== undefined);

/** The amount that a view's charts draw. */
export const amountOption = choiceOption({
  param: 'show',
  label: ({ t }) => t('views.show'),
  offered: amountsIn,
  usual: (scope) => amountsIn(scope)[0],
  labelOf: (amount, { t }) => t(`views.metrics.${amount}`),
});

function grainsIn({ selection: { covered } }: ViewScope): TimeDimension[] {
  const finest = TIME_DIMENSIONS.findIndex((grain) => covered.some((period) => grainOf(period) === grain));
  return TIME_DIMENSIONS.slice(finest);
}

/** Unless chosen, it is the finest that makes at most `maxSteps`. */
const grainChoice = (maxSteps: number) => ({
  param: 'grain',
  label: ({ t }: ViewScope) => t('views.grain'),
  offered: grainsIn,
  usual(scope: ViewScope): TimeDimension {
    const months = monthsOfAll(scope.selection.covered.filter((period) => grainOf(period) !== 'year')).length;
    return grainsIn(scope).find((grain) => months <= maxSteps * monthsIn(grain)) ?? 'year';
  },
  labelOf: (grain: Grain, { locale }: ViewScope) => FIELD_LABELS[grain][locale],
});

/** Month, quarter or year. */
export const grainOption = (maxSteps: number): Option<TimeDimension> =>
  choiceOption<TimeDimension>(grainChoice(maxSteps));

/** Also the fiscal year, once the filter says when that begins. */
export const fiscalGrainOption = (maxSteps: number): Option<Grain> =>
  choiceOption<Grain>({
    ...grainChoice(maxSteps),
    offered: (scope) => [...grainsIn(scope), ...((scope.filter.fiscalStart ?? 1) > 1 ? ['fiscalYear' as const] : [])],
  });
