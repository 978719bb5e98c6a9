import { Button, HTMLSelect } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { PRODUCT_SORTS } from '../../../contract/shop/products/index.ts';
import { useCall, type Output } from '../../client/api/index.ts';
import { useCurrency } from '../../client/currency.ts';
import { useLocale } from '../../client/i18n.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, useListQuery, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { MemberDialog } from './MemberDialog.tsx';
import { ProductCards } from './ProductCards.tsx';
import { SearchForm } from './SearchForm.tsx';

type Group = Output<'shopOptions'>['directories'][number] & { parentId?: number | null };

function Groups({ title, param, groups }: { title: string; param: string; groups: Group[] }) {
  const locale = useLocale();
  const [query, change] = useListQuery();
  const below = (parent: number | null, depth: number): (Group & { depth: number })[] =>
    groups
      .filter(({ parentId = null, products }) => parentId === parent && products > 0)
      .flatMap((group) => [{ ...group, depth }, ...below(group.id, depth + 1)]);
  const shown = below(null, 0);
  if (shown.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {shown.map(({ id, name, products, depth }) => {
        const isChosen = query.get(param) === String(id);
        return (
          <button
            key={id}
            type="button"
            aria-pressed={isChosen}
            style={{ paddingLeft: 10 + 14 * depth }}
            onClick={() => change({ [param]: isChosen ? undefined : String(id) })}
          >
            <span>{name[locale]}</span>
            <span className="muted number">{products}</span>
          </button>
        );
      })}
    </section>
  );
}

export function ShopPage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const page = usePage(12);
  const [showsMembers, setShowsMembers] = useState(false);
  const options = useCall('shopOptions', {}, { quiet: true }).data;
  const keyword = query.get('keyword')?.slice(0, 200) ?? '';
  const sort = PRODUCT_SORTS.find((one) => one === query.get('sort')) ?? 'popular';
  const [categoryId, directoryId] = ['categoryId', 'directoryId'].map((name) => Number(query.get(name)) || undefined);
  const list = useCall(
    'searchProducts',
    { ...page, keyword, sort, categoryId, directoryId, currencyCode: useCurrency() },
    { quiet: true },
  );
  const actions = (
    <>
      <Button icon="badge" text={t('shop.members.open')} onClick={() => setShowsMembers(true)} />
      <HTMLSelect
        aria-label={t('shop.sort.label')}
        value={sort}
        options={PRODUCT_SORTS.map((value) => ({ value, label: t(`shop.sort.${value}`) }))}
        onChange={({ target }) => change({ sort: target.value })}
      />
    </>
  );
  return (
    <Page title={t('shop.nav.shop')} actions={actions}>
      <div className="shop">
        <aside className="shop-groups">
          <Groups title={t('shop.categories')} param="categoryId" groups={options?.categories ?? []} />
          <Groups title={t('shop.directories')} param="directoryId" groups={options?.directories ?? []} />
        </aside>
        <div className="stack">
          <SearchForm key={keyword} initial={keyword} onSearch={(typed) => change({ keyword: typed })} />
          <Loaded call={list}>
            {({ total, rows }) => (
              <>
                {total === 0 && (
                  <EmptyState icon="search" title={t('shop.noMatch')} description={t('shop.noMatchHint')}>
                    <LinkButton to="/collect" text={t('search.request')} />
                  </EmptyState>
                )}
                <ProductCards products={rows} />
                <Pager page={page} total={total} />
              </>
            )}
          </Loaded>
        </div>
      </div>
      {showsMembers && <MemberDialog onClose={() => setShowsMembers(false)} />}
    </Page>
  );
}
