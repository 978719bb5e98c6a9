import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { ForecastCard } from '../../../contract/content/forecasts/index.ts';
import { marketLabel } from '../../../contract/shop/orders/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatDate, formatPercent, formatSpan } from '../../client/format.ts';
import { Cover, ListedPrice, ListingCard, useBuying } from '../../shop/listing/index.ts';

function Card({ card }: { card: ForecastCard }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { buyNow, addToCart, isRunning } = useBuying();
  const { forecastId, name, description, picture, accuracy, heldUntil } = card;
  const wishes = [{ item: { kind: 'forecast' as const, forecastId } }];
  return (
    <ListingCard
      cover={
        <Cover picture={picture} icon="predictive-analysis">
          <span className="badge">{formatSpan(card.from, card.to)}</span>
        </Cover>
      }
      title={name[locale]}
      to={heldUntil === null ? undefined : `/prediction?forecastId=${forecastId}`}
      description={description[locale]}
      facts={
        <>
          <span>{marketLabel(card, locale)}</span>
          <span>{t('forecasts.publishedOn', { date: formatDate(card.publishTime) })}</span>
          <span>
            {t('forecasts.accuracy', {
              error: formatPercent(accuracy.error / 100),
              naive: formatPercent(accuracy.naiveError / 100),
            })}
          </span>
        </>
      }
    >
      {heldUntil === null ? (
        <>
          <ListedPrice of={card} />
          <span className="toolbar">
            <Button
              icon="shopping-cart"
              title={t('packs.add')}
              aria-label={t('packs.add')}
              disabled={isRunning}
              onClick={() => addToCart(wishes)}
            />
            <Button intent="primary" text={t('packs.buy')} disabled={isRunning} onClick={() => buyNow(wishes)} />
          </span>
        </>
      ) : (
        <span className="badge">{t('forecasts.heldUntil', { date: formatDate(heldUntil) })}</span>
      )}
    </ListingCard>
  );
}

export const ForecastGrid = ({ forecasts }: { forecasts: ForecastCard[] }) => (
  <div className="listing-grid">
    {forecasts.map((card) => (
      <Card key={card.forecastId} card={card} />
    ))}
  </div>
);
