import { Icon } from '@blueprintjs/core';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { useUserInfo } from '../../client/session.ts';
import { Redirect } from '../../client/Redirect.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useMediaQuery } from '../../ui/use-media-query.ts';
import { TopNews } from '../news/index.ts';
import { TopPacks } from '../packs/index.ts';
import { SearchForm, Shelf } from '../../shop/products/index.ts';

const SLIDE_MS = 7000;
const PROMISES = [
  { key: 'preview', icon: 'eye-open' },
  { key: 'exact', icon: 'filter' },
  { key: 'export', icon: 'th' },
] as const;

function Hero() {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useAppNavigate();
  const slides = useCall('carousel', {}, { quiet: true }).data ?? [];
  const [step, setStep] = useState(0);
  // It stops for good once the user turns to it.
  const [isHeld, setHeld] = useState(false);
  const isStill = useMediaQuery('(prefers-reduced-motion: reduce)') || isHeld;
  useEffect(() => {
    const timer = isStill ? undefined : setInterval(() => setStep((before) => before + 1), SLIDE_MS);
    return () => clearInterval(timer);
  }, [isStill]);
  const slide = slides[step % slides.length];

  return (
    <section className="hero" onFocus={() => setHeld(true)} onPointerDown={() => setHeld(true)}>
      {slide?.picture && <img src={slide.picture} alt="" />}
      <h1>{slide ? <AppLink to={slide.link}>{slide.title[locale]}</AppLink> : t('shop.home.title')}</h1>
      <p>{slide?.text[locale] ?? t('shop.home.text')}</p>
      <SearchForm onSearch={(keyword) => navigate(`/eShop?${new URLSearchParams({ keyword }).toString()}`)} />
      <div className="hero-dots">
        {slides.length > 1 &&
          slides.map((one, index) => (
            <button
              key={index}
              type="button"
              title={one.title[locale]}
              aria-pressed={one === slide}
              onClick={() => setStep(index)}
            />
          ))}
      </div>
    </section>
  );
}

export function HomePage() {
  const { t } = useTranslation();
  const currencyCode = useCurrency();
  const trending = useCall('trendingProducts', { currencyCode, count: 4 }, { quiet: true });
  const recommended = useCall('recommendedProducts', { currencyCode, count: 8 }, { quiet: true }).data;
  const isNew = (productId: number): boolean => !trending.data?.some((shown) => shown.productId === productId);
  useDocumentTitle(t('shop.nav.home'));
  return (
    <div className="page">
      <Hero />
      <ul className="promises">
        {PROMISES.map(({ key, icon }) => (
          <li key={key} className="panel">
            <span className="state-icon">
              <Icon icon={icon} size={18} />
            </span>
            <div>
              <b>{t(`shop.home.${key}`)}</b>
              <p className="muted">{t(`shop.home.${key}Text`)}</p>
            </div>
          </li>
        ))}
      </ul>
      <Loaded call={trending}>
        {(products) =>
          products.length > 0 ? (
            <Shelf title={t('shop.trending')} products={products} more />
          ) : (
            <EmptyState icon="shop" title={t('shop.empty')} description={t('shop.emptyHint')} />
          )
        }
      </Loaded>
      <Shelf
        title={t('shop.recommended')}
        products={recommended?.filter(({ productId }) => isNew(productId)).slice(0, 4)}
      />
      <TopPacks />
      <TopNews />
    </div>
  );
}

/** A workspace's owner has come for the data, and everyone else for the shop. */
export function StartPage() {
  const locale = useLocale();
  const isOwner = useUserInfo().data?.user.userName === 'owner';
  return isOwner ? <Redirect to={withLocale('/my-database', locale)} /> : <HomePage />;
}
