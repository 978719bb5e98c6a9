import { Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { itemKey, marketLabel, periodLabel } from '../../../contract/shop/orders/index.ts';
import type { Purchase } from '../../../contract/shop/purchases/index.ts';
import { viewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { formatDate } from '../../client/format.ts';

/** What the user has of a product already. */
export function HeldLines({ lines }: { lines: Purchase[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  if (lines.length === 0) return null;
  return (
    <Callout className="held-lines" intent="success" compact role="group" aria-label={t('shop.held.title')}>
      <b>{t('shop.held.title')}</b>
      <ul>
        {lines.map(({ item, filter, validUntil, trial, seats, sharing }) => (
          <li key={sharing?.lineId ?? itemKey(item)}>
            <AppLink
              to={viewAddress('records', '', { filter })}
            >{`${marketLabel(item, locale)} · ${periodLabel(item)}`}</AppLink>{' '}
            {[
              t(trial ? 'shop.held.trialUntil' : 'shop.held.until', { date: formatDate(validUntil) }),
              seats > 1 && t('shop.seats', { count: seats }),
            ]
              .filter(Boolean)
              .join(' · ')}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
