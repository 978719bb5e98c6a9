import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { marketLabel, monthsOf, periodLabel } from '../../../contract/shop/orders/index.ts';
import type { Locked, LockedPeriod } from '../../../contract/shop/purchases/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { usePermission } from '../../client/session.ts';

const SHOWN = 3;

/** The locked periods that the filter would take in, were they held. */
function lockedWithin({ hs, regionId, ieType, periods }: Locked, { include = {}, from, to }: Filter): LockedPeriod[] {
  const codes = [include.hs, include.hs2, include.hs4, include.hs6].flatMap((some) => some ?? []);
  const isOfProduct =
    codes.length === 0 ||
    codes.some((code) => code && hs.some((prefix) => prefix.startsWith(code) || code.startsWith(prefix)));
  const isOfMarket =
    (!include.reporter?.length || include.reporter.includes(regionId)) &&
    (!include.flow?.length || include.flow.includes(ieType));
  return isOfProduct && isOfMarket
    ? periods.filter((period) => monthsOf(period).to >= (from ?? '') && monthsOf(period).from <= (to ?? '9999'))
    : [];
}

function shopAddress(line: Record<string, string | number>): string {
  const query = new URLSearchParams(Object.entries(line).map(([name, value]) => [name, String(value)]));
  return `/eShop/detail?${query.toString()}`;
}

/** Tells a buyer which periods the figures lack because they are not bought. Each leads to the shop. */
export function LockedPeriods({ filter }: { filter: Filter }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const locked = useCall('lockedPeriods', usePermission('trade:records:all') ? null : {}, { quiet: true }).data ?? [];
  const lines = locked
    .map((one) => ({ ...one, periods: lockedWithin(one, filter) }))
    .filter(({ periods }) => periods.length > 0);
  if (lines.length === 0) return null;
  return (
    <ul className="notes locked-periods" aria-label={t('purchases.locked')}>
      {lines.slice(0, SHOWN).map(({ productId, title, regionId, ieType, periods }) => (
        <li key={`${productId} ${regionId} ${ieType}`}>
          <Icon icon="lock" size={12} />
          {t('purchases.lockedOf', { line: `${title[locale]} · ${marketLabel({ regionId, ieType }, locale)}` })}
          {periods.map(({ asWhole, ...period }) => (
            <AppLink
              key={periodLabel(period)}
              title={t('purchases.buyPeriod', { period: periodLabel(period) })}
              to={shopAddress({ productId, regionId: regionId ?? '-', ieType, ...period })}
            >
              {asWhole ? t('purchases.lockedAsWhole', { period: periodLabel(period) }) : periodLabel(period)}
            </AppLink>
          ))}
        </li>
      ))}
      {lines.length > SHOWN && (
        <li>
          <AppLink to="/eShop">{t('purchases.moreLocked', { more: lines.length - SHOWN })}</AppLink>
        </li>
      )}
    </ul>
  );
}
