import { useTranslation } from 'react-i18next';
import { ChartPanel } from '../../panels/ChartPanel.tsx';
import { drawCountryMap } from '../charts/country-map.ts';
import { useRanking } from '../charts/panels.tsx';
import { useAmountChoice } from '../../panels/options.tsx';
import { View } from '../View.tsx';
import { Ranking, type RankedField } from './rankings.tsx';
import { useSide } from './side.tsx';

function CountryMap({ field }: { field: RankedField }) {
  const { t } = useTranslation();
  const { amount } = useAmountChoice();
  return (
    <ChartPanel
      title={t('views.map')}
      sources={[useRanking(field)]}
      draw={([ranking], pen) => drawCountryMap(ranking, amount, pen)}
    />
  );
}

export function CountryPage() {
  const { t } = useTranslation();
  const { side, needs, control } = useSide(['partner', 'reporter']);
  return (
    <View title={t('views.titles.country')} needs={needs} controls={control}>
      <Ranking field={side} map={<CountryMap field={side} />} />
    </View>
  );
}
