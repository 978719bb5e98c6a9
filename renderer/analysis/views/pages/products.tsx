import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCall } from '../../../client/api/index.ts';
import { useLocale } from '../../../client/i18n.ts';
import { FailedState, LoadingState } from '../../../ui/states.tsx';
import { ExportTableButton } from '../../exports/index.ts';
import { choiceOption, Control, Headline, useScope, type ViewDeclaration } from '../../panels/index.ts';
import { ProductCard } from '../products/ProductCard.tsx';
import { rankingParts, rankingQuery } from '../../../../presentation/views/rankings.ts';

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

const layoutOption = choiceOption({
  param: 'layout',
  label: ({ t }) => t('views.layout'),
  offered: () => ['cards', 'ranking'] as const,
  usual: () => 'cards',
  labelOf: (layout, { t }) => t(`views.layouts.${layout}`),
});

export const productsView: ViewDeclaration = {
  title: ({ t }) => t('views.titles.products'),
  controls: <Control of={layoutOption} />,
  parts: [
    { applies: (scope) => layoutOption.read(scope) === 'cards', parts: [<Headline />, <ProductCards />] },
    {
      applies: (scope) => layoutOption.read(scope) === 'ranking',
      parts: rankingParts({ read: ({ selection }) => (selection.stated.hs ? 'hs4' : 'product') }),
    },
  ],
};
