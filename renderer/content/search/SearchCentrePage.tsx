import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Failure } from '../../client/failure.ts';
import { useCall } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { formatNumber } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { useListQuery } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { ForecastGrid } from '../forecasts/index.ts';
import { NewsCard } from '../news/index.ts';
import { PackGrid } from '../packs/index.ts';
import { ProductCards, SearchForm } from '../../shop/products/index.ts';
import { WebinarGrid } from '../webinars/index.ts';

interface ResultsProps<Row> {
  title: string;
  /** The list that has all of them. */
  path: string;
  call: { data: { total: number; rows: Row[] } | undefined; failure: Failure | undefined; refetch: () => void };
  children: (rows: Row[]) => ReactNode;
}

function Results<Row>({ title, path, call, children }: ResultsProps<Row>) {
  const { t } = useTranslation();
  const keyword = useListQuery()[0].get('keyword') ?? '';
  const { total, rows = [] } = call.data ?? {};
  if (total === 0) return null;
  return (
    <section className="stack" aria-label={title}>
      <header className="section-title">
        <h2>
          {title} <span className="muted">{total && formatNumber(total)}</span>
        </h2>
        {(total ?? 0) > rows.length && (
          <LinkButton
            variant="minimal"
            intent="primary"
            to={`${path}?${new URLSearchParams({ keyword }).toString()}`}
            text={t('search.showAll')}
          />
        )}
      </header>
      <Loaded call={call}>{(found) => children(found.rows)}</Loaded>
    </section>
  );
}

function Everything({ keyword }: { keyword: string }) {
  const { t } = useTranslation();
  const quiet = { quiet: true };
  const priced = { keyword, pageSize: 3, currencyCode: useCurrency() };
  const products = useCall('searchProducts', { ...priced, pageSize: 4 }, quiet);
  const news = useCall('searchNews', { keyword, pageSize: 5 }, quiet);
  const webinars = useCall('webinars', priced, quiet);
  const packs = useCall('packs', priced, quiet);
  const forecasts = useCall('forecasts', priced, quiet);
  if ([products, news, webinars, packs, forecasts].every(({ data }) => data?.total === 0))
    return (
      <EmptyState icon="search" title={t('search.nothing')} description={t('search.nothingHint')}>
        <LinkButton to="/collect" text={t('search.request')} />
      </EmptyState>
    );
  return (
    <>
      <Results title={t('search.products')} path="/eShop" call={products}>
        {(rows) => <ProductCards products={rows} />}
      </Results>
      <Results title={t('shop.nav.news')} path="/news/search-for-news" call={news}>
        {(rows) => (
          <div className="panel news-list">
            {rows.map((card) => (
              <div key={card.newsId} className="news-row">
                <NewsCard card={card} />
              </div>
            ))}
          </div>
        )}
      </Results>
      <Results title={t('webinars.title')} path="/webinar" call={webinars}>
        {(rows) => <WebinarGrid webinars={rows} />}
      </Results>
      <Results title={t('packs.title')} path="/data-collect" call={packs}>
        {(rows) => <PackGrid packs={rows} />}
      </Results>
      <Results title={t('forecasts.title')} path="/price-prediction" call={forecasts}>
        {(rows) => <ForecastGrid forecasts={rows} />}
      </Results>
    </>
  );
}

/** Asks each list's own search, so that it finds just what that list would. */
export function SearchCentrePage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const keyword = query.get('keyword')?.trim().slice(0, 200) ?? '';
  return (
    <Page title={t('search.title')}>
      <SearchForm
        key={keyword}
        initial={keyword}
        hint={t('search.hint')}
        onSearch={(typed) => change({ keyword: typed })}
      />
      {keyword ? (
        <Everything keyword={keyword} />
      ) : (
        <EmptyState icon="search" title={t('search.start')} description={t('search.startHint')} />
      )}
    </Page>
  );
}
