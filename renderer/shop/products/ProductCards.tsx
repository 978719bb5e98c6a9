import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { ProductCard } from '../../../contract/shop/products/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { namedKey } from '../../../contract/trade/code-names.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { formatSpan } from '../../client/format.ts';
import { Price } from '../../ui/Price.tsx';

const NAMED_COUNTRIES = 3;

function pageOfProduct({ productId, market }: ProductCard): string {
  const chosen = market?.regionId
    ? `&${new URLSearchParams({ regionId: market.regionId, ieType: market.ieType }).toString()}`
    : '';
  return `/eShop/detail?productId=${productId}${chosen}`;
}

/** The product's picture. Without one, its records by period, in a colour that its HS chapter gives. */
export function Cover({ product: { picture, hs, trend } }: { product: ProductCard }) {
  const largest = Math.max(...trend, 1);
  const bars = trend.map((count, index) => `M${index + 0.15} 100h.7v${(-62 * count) / largest}h-.7z`).join('');
  return (
    <div className="cover" style={{ color: `oklch(0.62 0.13 ${Number(hs[0]?.slice(0, 2) ?? 5) * 47})` }}>
      {picture ? (
        <img src={picture} alt="" loading="lazy" />
      ) : (
        <svg aria-hidden viewBox={`0 0 ${Math.max(trend.length, 12)} 100`} preserveAspectRatio="none">
          <path d={bars} />
        </svg>
      )}
    </div>
  );
}

export function Stars({ rating }: { rating: number }) {
  const { t } = useTranslation();
  return (
    <span className="stars" role="img" aria-label={t('shop.reviews.stars', { rating: Math.round(rating * 10) / 10 })}>
      {[1, 2, 3, 4, 5].map((star) => (
        <Icon key={star} size={12} icon={star <= Math.round(rating) ? 'star' : 'star-empty'} />
      ))}
    </span>
  );
}

export function Codes({ product: { hs, cas } }: { product: ProductCard }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const codes = hs.map((code) => namedKey('hs', code, null, locale)).join(t('common.listSeparator'));
  return [hs.length > 0 && t('shop.hs', { codes }), cas && t('shop.cas', { number: cas })].filter(Boolean).join(' · ');
}

function Card({ product }: { product: ProductCard }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { name, hot, records, countries, fromPrice, currencyCode, rating } = product;
  const places = countries
    .slice(0, NAMED_COUNTRIES)
    .map((key) => countryName(key, locale))
    .join(', ');
  return (
    <AppLink className="panel product-offer" to={pageOfProduct(product)}>
      <Cover product={product} />
      {hot && <span className="hot">{t('shop.hot')}</span>}
      <h3 className="ellipsis">{name[locale]}</h3>
      <p className="muted ellipsis">
        <Codes product={product} />
      </p>
      <p className="muted ellipsis">
        {[
          places + (countries.length > NAMED_COUNTRIES ? '…' : ''),
          formatSpan(product.firstPeriod?.slice(0, 4), product.lastPeriod?.slice(0, 4)),
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <footer>
        <span className="muted">
          {t('common.records', { count: records })} {rating !== null && <Stars rating={rating} />}
        </span>
        {fromPrice === null ? (
          <span className="muted">{t('shop.notPriced')}</span>
        ) : (
          <span>
            <span className="muted">{t('shop.from')}</span> <Price amount={fromPrice} currency={currencyCode} />
          </span>
        )}
      </footer>
    </AppLink>
  );
}

export function ProductCards({ products }: { products: ProductCard[] }) {
  return (
    <div className="card-grid">
      {products.map((product) => (
        <Card key={product.productId} product={product} />
      ))}
    </div>
  );
}

/** A titled row of cards, left out when it has none. */
export function Shelf({
  title,
  products,
  more,
}: {
  title: string;
  products: ProductCard[] | undefined;
  more?: boolean;
}) {
  const { t } = useTranslation();
  if (!products?.length) return null;
  return (
    <section className="stack" aria-label={title}>
      <header className="section-title">
        <h2>{title}</h2>
        {more && <AppLink to="/eShop">{t('shop.allProducts')}</AppLink>}
      </header>
      <ProductCards products={products} />
    </section>
  );
}
