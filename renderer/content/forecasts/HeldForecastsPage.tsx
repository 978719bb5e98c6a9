import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { idSchema } from '../../../contract/core/paging.ts';
import type { ForecastDetails } from '../../../contract/content/forecasts/index.ts';
import { marketLabel } from '../../../contract/shop/orders/index.ts';
import { failureText } from '../../client/failure.ts';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatDate } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useBuying } from '../../shop/listing/index.ts';
import { ForecastGrid } from './cards.tsx';
import { ForecastView } from '../../analysis/forecasting/index.ts';
import { TrackRecord } from './TrackRecord.tsx';

function FullForecast({ details }: { details: ForecastDetails }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { buyNow, isRunning } = useBuying();
  const { card, forecast, commentary, staffFigures } = details;
  const { forecastId, name, heldUntil, status } = card;
  const subject = { unit: `${t('views.units.usd')}/${t('views.units.kg')}`, caption: name[locale] };
  const facts = [
    marketLabel(card, locale),
    t('forecasts.publishedOn', { date: formatDate(card.publishTime) }),
    heldUntil !== null && t('forecasts.heldUntil', { date: formatDate(heldUntil) }),
  ];
  const actions = (
    <>
      <LinkButton to="/prediction" variant="minimal" text={t('forecasts.mine')} />
      {heldUntil !== null && status === 'onSale' && (
        <Button
          text={t('packs.renew')}
          loading={isRunning}
          onClick={() => buyNow([{ item: { kind: 'forecast', forecastId }, renew: true }])}
        />
      )}
    </>
  );
  return (
    <Page title={name[locale]} subject={facts.filter(Boolean).join(' · ')} actions={actions}>
      <ForecastView forecast={forecast} staffFigures={staffFigures} {...subject}>
        {commentary[locale] && (
          <Panel title={t('forecasts.commentary')} hint={t('forecasts.commentaryHint')} className="forecast-wide">
            <p className="prose listing-padded">{commentary[locale]}</p>
          </Panel>
        )}
        <TrackRecord details={details} {...subject} />
      </ForecastView>
    </Page>
  );
}

export function HeldForecastsPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const currencyCode = useCurrency();
  const forecastId = idSchema.safeParse(useSearchParams()[0].get('forecastId')).data;
  const one = useCall('forecastDetails', forecastId ? { forecastId, currencyCode } : null, { quiet: true });
  const all = useCall('myForecasts', forecastId ? null : { currencyCode }, { quiet: true });
  const refusal = ['apiMsg.forecastLocked', 'apiMsg.notFound'].includes(one.failure?.key ?? '')
    ? one.failure
    : undefined;
  if (forecastId && !refusal) return <Loaded call={one}>{(details) => <FullForecast details={details} />}</Loaded>;

  const nothing = (title: string) => (
    <EmptyState icon="predictive-analysis" title={title}>
      <LinkButton to="/price-prediction" intent="primary" text={t('forecasts.all')} />
    </EmptyState>
  );
  return (
    <Page
      title={t('forecasts.mine')}
      actions={<LinkButton to="/price-prediction" variant="minimal" text={t('forecasts.all')} />}
    >
      {refusal ? (
        nothing(failureText(refusal, locale))
      ) : (
        <Loaded call={all}>
          {(held) => (held.length > 0 ? <ForecastGrid forecasts={held} /> : nothing(t('forecasts.noneHeld')))}
        </Loaded>
      )}
    </Page>
  );
}
