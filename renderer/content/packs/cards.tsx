import { useTranslation } from 'react-i18next';
import type { PackCard } from '../../../contract/content/packs/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { Cover, ListedPrice, ListingCard } from '../../shop/listing/index.ts';

export function PackGrid({ packs }: { packs: PackCard[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <div className="listing-grid">
      {packs.map((pack) => (
        <ListingCard
          key={pack.productPackageId}
          cover={<Cover picture={pack.picture} icon="box" />}
          title={pack.name[locale]}
          to={`/data-collect/details/${pack.productPackageId}`}
          description={pack.description[locale]}
        >
          {pack.heldUntil === null ? <ListedPrice of={pack} /> : <span className="badge">{t('packs.held')}</span>}
          <span className="muted">{t('common.records', { count: pack.records })}</span>
        </ListingCard>
      ))}
    </div>
  );
}

/** For the home page. Without packs there is no section. */
export function TopPacks() {
  const { t } = useTranslation();
  const packs = useCall('topPacks', { currencyCode: useCurrency() }, { quiet: true }).data ?? [];
  if (packs.length === 0) return null;
  return (
    <section className="stack" aria-label={t('packs.top')}>
      <header className="section-title">
        <h2>{t('packs.top')}</h2>
        <AppLink to="/data-collect">{t('packs.all')}</AppLink>
      </header>
      <PackGrid packs={packs} />
    </section>
  );
}
