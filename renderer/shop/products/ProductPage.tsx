import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import type { PriceDetails, ProductDetails } from '../../../contract/shop/products/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { formatNumber, formatSpan } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { FavouriteButton } from '../../accounts/favourites/index.ts';
import { PreviewPanel } from './PreviewPanel.tsx';
import { PriceCard } from './PriceCard.tsx';
import { Codes, Cover, Shelf, Stars } from './ProductCards.tsx';
import { Reviews } from './Reviews.tsx';
import { selectionOf } from './selection.ts';
import { ShopPage } from './ShopPage.tsx';

function About({ product }: { product: ProductDetails }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { name, description, attributes, records, rating, category, picture } = product;
  const facts = [
    [t('shop.preview.records'), formatNumber(records)],
    [t('shop.period'), formatSpan(product.firstPeriod, product.lastPeriod)],
    ...attributes.map((attribute) => [attribute.name[locale], attribute.value[locale]]),
  ];
  return (
    <section className="panel padded product-about">
      {picture && <Cover product={product} />}
      <h1>{name[locale]}</h1>
      <p className="muted">
        <Codes product={product} />
        {category && ` · ${category[locale]}`} {rating !== null && <Stars rating={rating} />}
      </p>
      <p className="prose">{description[locale]}</p>
      <dl className="facts">
        {facts.map(([term, value], index) => (
          <Fragment key={index}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

function Product({ product, prices }: { product: ProductDetails; prices: PriceDetails }) {
  const { t } = useTranslation();
  const { productId, currencyCode, name } = product;
  const selection = selectionOf(useSearchParams()[0], product, prices);
  const market = selection.chosen[0] ?? selection.markets[0];
  const related = useCall('recommendedProducts', { productId, currencyCode }, { quiet: true }).data;
  const shown = [productId, ...(related ?? []).map((one) => one.productId)];
  const hot = useCall('trendingProducts', { currencyCode }, { quiet: true }).data?.filter(
    (one) => !shown.includes(one.productId),
  );
  useDocumentTitle(name[useLocale()]);
  return (
    <div className="page">
      <div className="section-title">
        <AppLink to="/eShop">{`← ${t('shop.allProducts')}`}</AppLink>
        <FavouriteButton kind="product" target={productId} />
      </div>
      <div className="with-aside product-layout">
        <About product={product} />
        <PriceCard productId={productId} selection={selection} prices={prices} />
        <div className="stack">
          {market && <PreviewPanel productId={productId} market={market} />}
          <Reviews product={product} />
        </div>
      </div>
      <Shelf title={t('shop.related')} products={related} />
      <Shelf title={t('shop.trending')} products={hot?.slice(0, 4)} more />
    </div>
  );
}

function ProductLoader({ productId }: { productId: number }) {
  const input = { productId, currencyCode: useCurrency() };
  const [details, prices] = [
    useCall('productDetails', input, { quiet: true }),
    useCall('priceDetails', input, { quiet: true }),
  ];
  return (
    <Loaded call={details}>
      {(product) => <Loaded call={prices}>{(priced) => <Product product={product} prices={priced} />}</Loaded>}
    </Loaded>
  );
}

/** Without a product it shows the shop, where one is chosen. */
export function ProductPage() {
  const productId = Number(useSearchParams()[0].get('productId'));
  return Number.isInteger(productId) && productId > 0 ? (
    <ProductLoader key={productId} productId={productId} />
  ) : (
    <ShopPage />
  );
}
