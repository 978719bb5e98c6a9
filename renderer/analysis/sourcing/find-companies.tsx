import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Role } from '../../../contract/analysis/indicators/index.ts';
import { MAX_COMPARED } from '../../../contract/analysis/sourcing/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useChoice, useFilter } from '../../client/filter/index.ts';
import { FieldEditor } from '../filter-bar/index.ts';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { IndicatorPanel, useIndicator, useLikeChoice, useScope, View } from '../views/index.ts';
import { useCompared, useWeights } from './address.ts';
import { CandidateTable } from './CandidateTable.tsx';
import { Comparison } from './Comparison.tsx';
import { WeightsButton } from './WeightsButton.tsx';

const SIDES = ['exporter', 'importer', 'manufacturer'] as const;
const FIRST_ROWS = 50;
const MOST_ROWS = 400;

/** A ranking across unlike goods says little, so this stands above it until the filter names some. */
function Narrowing() {
  const { t } = useTranslation();
  const { include = {}, words, keywords } = useFilter();
  const { stated } = useScope().selection;
  const namesGoods = words ?? keywords ?? Object.keys(include).find((field) => /^(hs|product|description)/.test(field));
  if (namesGoods || !(stated.hs || stated.product)) return null;
  const choices = [
    { subject: stated.hs ? 'hs' : 'product', text: t('sourcing.chooseProduct') },
    { subject: 'reporter', text: t('views.chooseMarket') },
  ] as const;
  return (
    <div className="panel narrowing">
      <span>{t('sourcing.narrowFirst')}</span>
      {choices.map(({ subject, text }, index) => (
        <PopoverButton
          key={subject}
          placement="bottom-end"
          content={(close) => <FieldEditor subject={subject} onDone={close} />}
        >
          <Button size="small" intent={index === 0 ? 'primary' : 'none'} endIcon="caret-down" text={text} />
        </PopoverButton>
      ))}
    </div>
  );
}

function Candidates({ by }: { by: Role }) {
  const { t } = useTranslation();
  const [limit, setLimit] = useState(FIRST_ROWS);
  const [weights] = useWeights();
  const [compared] = useCompared();
  const { like, control } = useLikeChoice();
  const lists = useCall('shortlists', {}).data ?? [];
  const question = { by, weights, like };
  const ranking = useIndicator('candidates', { ...question, limit });
  const hasMore = limit < Math.min(MOST_ROWS, ranking.answer?.finding.rowCount ?? 0);
  return (
    <>
      <Narrowing />
      <IndicatorPanel
        indicator={ranking}
        className={compared.length > 0 ? '' : 'tall'}
        hint={t('sourcing.tickToCompare', { most: MAX_COMPARED })}
        controls={
          <>
            {hasMore && (
              <Button size="small" variant="minimal" text={t('views.showMore')} onClick={() => setLimit(limit * 2)} />
            )}
            <WeightsButton />
            {control}
          </>
        }
      >
        {(found) => <CandidateTable found={found} lists={lists} />}
      </IndicatorPanel>
      {compared.length > 0 && <Comparison question={question} lists={lists} />}
    </>
  );
}

export function FindCompaniesPage() {
  const { t } = useTranslation();
  const stated = useCall('selection', { filter: useFilter() }, { quiet: true }).data?.stated;
  const named = SIDES.filter((side) => stated?.[side]);
  const [by, choose] = useChoice<Role>('side', SIDES, named[0] ?? 'exporter');
  const control = (
    <Switcher
      label={t('views.side')}
      options={SIDES.filter((side) => side !== 'manufacturer' || side === by || named.includes(side))}
      labelOf={(side) => t(`sourcing.roles.${side}`)}
      value={by}
      onChange={choose}
    />
  );
  return (
    <View title={t('sourcing.title')} needs={named.length > 0 ? [by] : SIDES} controls={control}>
      <Candidates by={by} />
    </View>
  );
}
