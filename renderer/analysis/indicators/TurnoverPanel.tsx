import { useTranslation } from 'react-i18next';
import { PARTY_STATES } from '../../../contract/analysis/indicators/index.ts';
import { indicatorWording } from '../../../contract/analysis/indicators/wording.ts';
import type { Dimension } from '../../../contract/trade/fields.ts';
import { useChoice } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Switcher } from '../../ui/Switcher.tsx';
import { useScope } from '../panels/context.ts';
import { usePeriodChoice } from './options.tsx';
import { FactsAndRows, IndicatorPanel } from './IndicatorPanel.tsx';
import { useIndicator } from './use-indicator.ts';

const STATES = ['all', ...PARTY_STATES] as const;

/** New, returned, lost and kept. `parties` is what people call the field's values here. */
export function TurnoverPanel({ by, parties }: { by: Dimension; parties: string }) {
  const { t } = useTranslation();
  const say = indicatorWording(useScope(), useLocale());
  const { years, control } = usePeriodChoice();
  const [state, choose] = useChoice('state', STATES, 'all');
  const turnover = useIndicator('turnover', { ...years, by, limit: 100 });
  const { base, current } = turnover.answer?.finding ?? {};
  return (
    <IndicatorPanel
      indicator={turnover}
      hint={
        base && current ? t('indicators.partiesIn', { parties, base: base.label, current: current.label }) : parties
      }
      controls={
        <>
          <Switcher
            label={say('state')}
            options={STATES}
            labelOf={(option) => (option === 'all' ? t('indicators.all') : say(option))}
            value={state}
            onChange={choose}
          />
          {control}
        </>
      }
    >
      {({ finding, facts, table }) => (
        <FactsAndRows
          label={parties}
          facts={facts}
          table={{
            ...table,
            rows: table.rows.filter((_, index) => state === 'all' || finding.rows[index]?.state === state),
          }}
        />
      )}
    </IndicatorPanel>
  );
}
