import { Button } from '@blueprintjs/core';
import { Fragment, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { CRITERIA, MAX_WEIGHT } from '../../../contract/analysis/indicators/index.ts';
import { CRITERION_LABELS } from '../../../contract/analysis/indicators/reasons.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatPercent } from '../../client/format.ts';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { useWeights } from './address.ts';

function WeightSliders() {
  const { t } = useTranslation();
  const locale = useLocale();
  const id = useId();
  const [weights, setWeights] = useWeights();
  const sum = CRITERIA.reduce((total, criterion) => total + weights[criterion], 0);
  return (
    <div className="weights" role="group" aria-label={t('sourcing.weights')}>
      {CRITERIA.map((criterion) => (
        <Fragment key={criterion}>
          <label htmlFor={id + criterion}>{CRITERION_LABELS[criterion][locale]}</label>
          <input
            id={id + criterion}
            type="range"
            min={0}
            max={MAX_WEIGHT}
            value={weights[criterion]}
            onChange={({ target: { valueAsNumber } }) => {
              // Something has to count.
              if (sum - weights[criterion] + valueAsNumber > 0) setWeights({ ...weights, [criterion]: valueAsNumber });
            }}
          />
          <span className="number muted">{formatPercent(weights[criterion] / sum, 0)}</span>
        </Fragment>
      ))}
      <Button size="small" variant="outlined" text={t('sourcing.usualWeights')} onClick={() => setWeights(undefined)} />
    </div>
  );
}

export function WeightsButton() {
  const { t } = useTranslation();
  return (
    <PopoverButton placement="bottom-end" content={() => <WeightSliders />}>
      <Button size="small" variant="minimal" icon="settings" endIcon="caret-down" text={t('sourcing.weights')} />
    </PopoverButton>
  );
}
