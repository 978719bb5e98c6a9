import { useTranslation } from 'react-i18next';
import { PlaceholdersButton } from '../placeholders/PlaceholdersButton.tsx';
import { View } from '../View.tsx';
import { Ranking } from './rankings.tsx';
import { useSide } from './side.tsx';

export function TraderPage() {
  const { t } = useTranslation();
  const { side, needs, control } = useSide(['importer', 'exporter']);
  const controls = (
    <>
      {control}
      <PlaceholdersButton />
    </>
  );
  return (
    <View title={t('views.titles.trader')} needs={needs} controls={controls}>
      <Ranking field={side} />
    </View>
  );
}

export function ManufacturerPage() {
  const { t } = useTranslation();
  return (
    <View title={t('views.titles.manufacturer')} needs={['manufacturer']} controls={<PlaceholdersButton />}>
      <Ranking field="manufacturer" />
    </View>
  );
}

export function OriginPlacesPage() {
  const { t } = useTranslation();
  return (
    <View title={t('views.titles.originPlaces')} needs={['originPlace']}>
      <Ranking field="originPlace" />
    </View>
  );
}

export function TransportPage() {
  const { t } = useTranslation();
  return (
    <View title={t('views.titles.transport')} needs={['transport']}>
      <Ranking field="transport" />
    </View>
  );
}
