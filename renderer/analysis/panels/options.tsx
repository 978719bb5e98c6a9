import { useTranslation } from 'react-i18next';
import { TIME_DIMENSIONS, type TimeDimension } from '../../../contract/trade/fields.ts';
import type { Amount } from '../../../contract/trade/figures.ts';
import { FIELD_LABELS } from '../../../contract/trade/labels.ts';
import { grainOf, monthsIn, monthsOfAll } from '../../../contract/trade/periods.ts';
import { useChoice } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Switcher } from '../../ui/Switcher.tsx';
import { useScope } from './context.ts';
import { amountsOf } from './metrics.ts';

/** The amount that a view's charts draw, and the control that chooses it. */
export function useAmountChoice() {
  const { t } = useTranslation();
  const { selection, currency } = useScope();
  const options = amountsOf(selection.total, currency !== undefined);
  const [amount, choose] = useChoice<Amount>('show', options, options[0]);
  const labelOf = (option: Amount): string => t(`views.metrics.${option}`);
  return {
    amount,
    isDefault: amount === options[0],
    control: <Switcher label={t('views.show')} options={options} labelOf={labelOf} value={amount} onChange={choose} />,
  };
}

/** Month, quarter or year. Unless chosen, it is the finest that makes at most `maxSteps`. */
export function useGrainChoice(maxSteps: number) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { covered } = useScope().selection;
  const finest = TIME_DIMENSIONS.findIndex((option) => covered.some((period) => grainOf(period) === option));
  const options = TIME_DIMENSIONS.slice(finest);
  const months = monthsOfAll(covered.filter((period) => grainOf(period) !== 'year')).length;
  const fitting = options.find((option) => months <= maxSteps * monthsIn(option)) ?? 'year';
  const [grain, choose] = useChoice<TimeDimension>('grain', options, fitting);
  const labelOf = (option: TimeDimension): string => FIELD_LABELS[option][locale];
  return {
    grain,
    control: <Switcher label={t('views.grain')} options={options} labelOf={labelOf} value={grain} onChange={choose} />,
  };
}
