import { Button } from '@blueprintjs/core';
import { Fragment, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_WEIGHT } from '../../../contract/analysis/indicators/index.ts';
import { formatPercent } from '../../client/format.ts';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { weightsAmong } from '../../../presentation/filter/sourcing.ts';
import { useParam } from '../../client/filter/index.ts';
import './weights.css';

interface WeightsProps {
  usual: Record<string, number>;
  /** The criteria that count here, with their names. */
  labels: Record<string, string>;
}

function WeightSliders({ usual, labels }: WeightsProps) {
  const { t } = useTranslation();
  const id = useId();
  const [text, setText] = useParam('weights');
  const weights = weightsAmong(usual, text);
  const shown = Object.entries(weights).filter(([criterion]) => criterion in labels);
  const sum = shown.reduce((total, [, weight]) => total + weight, 0);
  return (
    <div className="weights" role="group" aria-label={t('sourcing.weights')}>
      {shown.map(([criterion, weight]) => (
        <Fragment key={criterion}>
          <label htmlFor={id + criterion}>{labels[criterion]}</label>
          <input
            id={id + criterion}
            type="range"
            min={0}
            max={MAX_WEIGHT}
            value={weight}
            onChange={({ target: { valueAsNumber } }) => {
              // Something has to count.
              if (sum - weight + valueAsNumber > 0)
                setText(Object.values({ ...weights, [criterion]: valueAsNumber }).join(''));
            }}
          />
          <span className="number muted">{formatPercent(weight / sum, 0)}</span>
        </Fragment>
      ))}
      <Button size="small" variant="outlined" text={t('sourcing.usualWeights')} onClick={() => setText(undefined)} />
    </div>
  );
}

/** Sliders for what a score is made of. The address keeps them. */
export function WeightsButton(props: WeightsProps) {
  const { t } = useTranslation();
  return (
    <PopoverButton placement="bottom-end" content={() => <WeightSliders {...props} />}>
      <Button size="small" variant="minimal" icon="settings" endIcon="caret-down" text={t('sourcing.weights')} />
    </PopoverButton>
  );
}
