import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { productsView } from '../../../../presentation/views/products.ts';
import { rankingQuery } from '../../../../presentation/views/rankings.ts';
import { useCall } from '../../../client/api/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { FailedState, LoadingState } from '../../../ui/states.tsx';
import { ExportTableButton } from '../../exports/index.ts';
import { useScope, type ViewScreen } from '../../panels/index.ts';
import { ProductCard } from '../products/ProductCard.tsx';
import { LOOKS } from './looks.tsx';

const CARDS_PER_PAGE = 48;

function ProductCards() {
  const { t } = useTranslation();
  const language = useLocale();
  const { filter, priceBasis, currency, caption } = useScope();
  const [paging, setPaging] = useState({ filter, offset: 0 });
  const offset = paging.filter === filter ? paging.offset : 0;
  const request = { filter, currency, offset, limit: CARDS_PER_PAGE };
  const { data, dataInput, isStale, failure, refetch } = useCall('products', request, { quiet: true });
  if (failure) return <FailedState failure={failure} onRetry={refetch} />;
  if (!data) return <LoadingState />;

  const turn = (pages: number): void => setPaging({ filter, offset: offset + pages * CARDS_PER_PAGE });
  const last = Math.min(offset + CARDS_PER_PAGE, data.total);
  const query = { filter, priceBasis, currency, ...rankingQuery('hs4') };
  return (
    <section className="products" aria-label={t('views.plural.product')} aria-busy={isStale}>
      <header className="toolbar">
        <h2>{t('views.productCount', { count: data.total })}</h2>
        {data.total > CARDS_PER_PAGE && (
          <>
            <span className="muted">{t('views.pageSpan', { first: offset + 1, last })}</span>
            <Button
              size="small"
              icon="chevron-left"
              aria-label={t('views.previousPage')}
              disabled={offset === 0}
              onClick={() => turn(-1)}
            />
            <Button
              size="small"
              icon="chevron-right"
              aria-label={t('views.nextPage')}
              disabled={last === data.total}
              onClick={() => turn(1)}
            />
          </>
        )}
        <ExportTableButton
          name={`${t('views.titles.products')} ${caption}`}
          request={(format) => ({ kind: 'table', format, language, query, products: true })}
        />
      </header>
      <div className="product-cards">
        {data.rows.map((product) => (
          <ProductCard key={JSON.stringify(product.filter)} product={product} currency={dataInput?.currency} />
        ))}
      </div>
    </section>
  );
}

export const productsScreen: ViewScreen = { ...productsView, looks: LOOKS, widgets: { cards: <ProductCards /> } };
