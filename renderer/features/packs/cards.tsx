import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { PackCard } from '../../../contract/packs/index.ts';
import { useCall } from '../../app/api/index.ts';
import { useCurrency } from '../../app/currency.ts';
import { useLocale } from '../../app/i18n.ts';
import { AppLink } from '../../app/navigation.tsx';
import { Price } from '../../ui/Price.tsx';

export const Cover = ({ picture }: { picture: string }) => (
  <div className="pack-cover">
    {picture ? <img src={picture} alt="" loading="lazy" /> : <Icon icon="box" size={32} />}
  </div>
);

export const PackPrice = ({ pack }: { pack: PackCard }) => (
  <Price amount={pack.price} was={pack.listPrice} currency={pack.currencyCode} />
);

export function PackGrid({ packs }: { packs: PackCard[] }) {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <div className="pack-grid">
      {packs.map((pack) => (
        <article key={pack.productPackageId} className="panel pack-card">
          <Cover picture={pack.picture} />
          <h2>
            <AppLink to={`/data-collect/details/${pack.productPackageId}`}>{pack.name[locale]}</AppLink>
          </h2>
          <p>{pack.description[locale]}</p>
          <footer>
            {pack.heldUntil === null ? <PackPrice pack={pack} /> : <span className="badge">{t('packs.held')}</span>}
            <span className="muted">{t('common.records', { count: pack.records })}</span>
          </footer>
        </article>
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
