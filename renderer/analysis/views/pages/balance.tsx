import { useTranslation } from 'react-i18next';
import { EXPLANATIONS } from '../../../../contract/analysis/indicators/index.ts';
import { formatValue } from '../../../../contract/analysis/indicators/table.ts';
import { FIELD_LABELS } from '../../../../contract/trade/labels.ts';
import { useChoice } from '../../../client/filter/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { Switcher } from '../../../ui/Switcher.tsx';
import { ChartPanel } from '../../panels/ChartPanel.tsx';
import { drawBalance, drawn } from '../../indicators/drawings.ts';
import { FactsAndRows, IndicatorPanel } from '../../indicators/IndicatorPanel.tsx';
import { useIndicator } from '../../indicators/use-indicator.ts';
import { useGrainChoice } from '../../panels/options.tsx';
import { useScope } from '../../panels/context.ts';
import { Tile } from '../../panels/Headline.tsx';
import { MutedNotes } from '../../panels/Notes.tsx';
import { View } from '../View.tsx';
import { MarketPicker } from './market.tsx';

const STEPS = 48;
const MAX_ROWS = 1500;

/** This view sets one flow against the other, so a selection that holds both is no mistake. */
const EXPECTED_NOTES = ['mixedFlows', 'bothSidesOfTrade'];

function Balance() {
  const { t } = useTranslation();
  const locale = useLocale();
  const { stated } = useScope().selection;
  const { grain, control } = useGrainChoice(STEPS);
  const fields = (['partner', 'reporter', stated.hs ? 'hs4' : 'product'] as const).filter((field) => stated[field]);
  const options = [...fields, 'time' as const];
  const [group, setGroup] = useChoice('group', options, options[0] ?? 'time');
  const overTime = useIndicator('balance', { by: grain, limit: MAX_ROWS });
  const grouped = useIndicator('balance', { by: group === 'time' ? grain : group, limit: MAX_ROWS });
  const ranked = useIndicator('balance', { by: group === 'time' ? (fields[0] ?? grain) : group, limit: MAX_ROWS });
  if (overTime.failure || !overTime.answer || overTime.answer.finding.unavailable)
    return <IndicatorPanel indicator={overTime} />;
  return (
    <>
      <section className="headline" aria-label={t('views.headline')} aria-busy={overTime.busy}>
        {overTime.answer.facts.map(({ label, kind, value }) => (
          <Tile
            key={label}
            label={label}
            figure={formatValue(value, kind, locale)}
            detail={kind !== 'share' && formatValue(value, kind)}
          />
        ))}
      </section>
      <div className="charts wide-first">
        <ChartPanel title={t('views.overTime')} sources={[overTime]} draw={drawn(drawBalance)} controls={control} />
        {fields.length > 0 && (
          <ChartPanel title={t('indicators.largestBalances')} sources={[ranked]} draw={drawn(drawBalance)} />
        )}
      </div>
      <IndicatorPanel
        indicator={grouped}
        title={t('views.breakdown')}
        controls={
          <Switcher
            label={t('views.groupBy')}
            options={options}
            labelOf={(option) => FIELD_LABELS[option === 'time' ? grain : option][locale]}
            value={group}
            onChange={setGroup}
          />
        }
      >
        {({ table }) => <FactsAndRows label={t('views.breakdown')} facts={[]} table={table} />}
      </IndicatorPanel>
    </>
  );
}

function Mirror() {
  return <IndicatorPanel indicator={useIndicator('mirror', {})} />;
}

export function BalancePage() {
  const locale = useLocale();
  return (
    <MutedNotes value={EXPECTED_NOTES}>
      <View title={EXPLANATIONS.balance.title[locale]} controls={<MarketPicker />}>
        <Balance />
        <Mirror />
      </View>
    </MutedNotes>
  );
}
