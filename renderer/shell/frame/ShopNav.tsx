import { HTMLSelect } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { currencySchema } from '../../../contract/core/money.ts';
import { CountLink } from '../../ui/CountLink.tsx';
import { useCall } from '../../client/api/index.ts';
import { chooseCurrency, useCurrency } from '../../client/currency.ts';
import { AppLink, usePagePath } from '../../client/navigation.tsx';
import { useWorkspaceInfo } from '../../client/workspace.ts';

const LINKS = [
  { path: '/home', key: 'home' },
  { path: '/eShop', key: 'shop' },
  { path: '/data-collect', key: 'packs' },
  { path: '/news', key: 'news' },
  { path: '/webinar', key: 'webinars' },
  { path: '/price-prediction', key: 'forecasts' },
  { path: '/coupon/collection-center', key: 'coupons' },
  { path: '/order/my-order', key: 'orders' },
  { path: '/my-database', key: 'database' },
  { path: '/search-center', key: 'search' },
] as const;

export function CartLink() {
  const { t } = useTranslation();
  const count = useCall('cartCount', {}, { quiet: true }).data ?? 0;
  return (
    <CountLink to="/shopping-cart" icon="shopping-cart" label={t('shop.nav.cart', { lines: count })} count={count} />
  );
}

function Currencies() {
  const { t } = useTranslation();
  const currency = useCurrency();
  const offered = useCall('shopOptions', {}, { quiet: true }).data?.currencies ?? [];
  if (offered.length < 2) return null;
  return (
    <HTMLSelect
      minimal
      aria-label={t('shop.nav.currency')}
      options={offered}
      value={currency}
      onChange={({ target }) => chooseCurrency(currencySchema.parse(target.value))}
    />
  );
}

export function ShopNav() {
  const { t } = useTranslation();
  const here = usePagePath().replace(/^\/$/, '/home');
  if (!useWorkspaceInfo()?.accounts) return null;
  return (
    <nav className="shop-nav" aria-label={t('shop.nav.label')}>
      <div>
        {LINKS.map(({ path, key }) => (
          <AppLink key={path} to={path} aria-current={here.startsWith(path) ? 'page' : undefined}>
            {t(`shop.nav.${key}`)}
          </AppLink>
        ))}
        <Currencies />
      </div>
    </nav>
  );
}
