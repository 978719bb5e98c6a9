import { useTranslation } from 'react-i18next';
import { ChartPanel } from '../../panels/ChartPanel.tsx';
import { useRanking } from '../charts/panels.tsx';
import { drawPortMap } from '../charts/port-map.ts';
import { useAtlas } from '../charts/use-atlas.ts';
import { useAmountChoice } from '../../panels/options.tsx';
import { useQuery } from '../../panels/context.ts';
import { View } from '../View.tsx';
import { Ranking } from './rankings.tsx';
import { useSide } from './side.tsx';

const LANES = 2000;

const loadPorts = () => import('../charts/port-places.ts');

function PortMap({ field }: { field: 'port' | 'foreignPort' }) {
  const { t } = useTranslation();
  const { amount } = useAmountChoice();
  const lanes = useQuery({ by: [field, field === 'port' ? 'reporter' : 'partner'], top: LANES });
  return (
    <ChartPanel
      title={t('views.map')}
      sources={[useRanking(field), lanes, useAtlas(loadPorts)]}
      draw={([ranking, byCountry, ports], pen) => drawPortMap(ranking, byCountry, ports.placeOfPort, amount, pen)}
    />
  );
}

export function PortsPage() {
  const { t } = useTranslation();
  const { side, needs, control } = useSide(['port', 'foreignPort']);
  return (
    <View title={t('views.titles.ports')} needs={needs} controls={control}>
      <Ranking field={side} map={<PortMap field={side} />} />
    </View>
  );
}
