import { useTranslation } from 'react-i18next';
import { ORDER_STATUSES, type Order } from '../../../contract/shop/orders/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { formatDateTime } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, useListQuery, usePage } from '../../ui/Pager.tsx';
import { Price } from '../../ui/Price.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';
import { OrderButtons } from './OrderButtons.tsx';
import { LineRow, OrderState, pageOfOrder } from './parts.tsx';

const SHOWN = ['all', 'pending', 'paid', 'canceled', 'refunded'] as const;

function OrderCard({ order }: { order: Order }) {
  const { t } = useTranslation();
  const { orderNo, createTime, lines, currencyCode, subtotal, total } = order;
  return (
    <article className="panel order-card" aria-label={orderNo}>
      <header>
        <AppLink to={pageOfOrder(orderNo)}>{t('orders.number', { orderNo })}</AppLink>
        <time className="muted">{formatDateTime(createTime)}</time>
        <OrderState order={order} />
      </header>
      {lines.map((line, index) => (
        <LineRow key={index} line={line} currency={currencyCode} />
      ))}
      <footer>
        <OrderButtons order={order} />
        <span>
          {t('orders.total')} <Price amount={total} was={subtotal} currency={currencyCode} />
        </span>
      </footer>
    </article>
  );
}

export function OrdersPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const [query, change] = useListQuery();
  const status = SHOWN.filter((one) => one !== 'all').find((one) => one === query.get('status'));
  const page = usePage(10);
  const list = useCall('myOrders', { ...page, status }, { quiet: true });
  const filter = (
    <Switcher
      label={t('messages.show')}
      options={SHOWN}
      labelOf={(one) => (one === 'all' ? t('messages.all') : ORDER_STATUSES[one][locale])}
      value={status ?? 'all'}
      onChange={(one) => change({ status: one === 'all' ? undefined : one })}
    />
  );
  return (
    <Page title={t('orders.mine')} actions={filter}>
      <Loaded call={list}>
        {({ total, rows }) => (
          <>
            {total === 0 && (
              <EmptyState icon="list-detail-view" title={t('orders.none')}>
                <LinkButton to="/eShop" intent="primary" text={t('shop.allProducts')} />
              </EmptyState>
            )}
            {rows.map((order) => (
              <OrderCard key={order.orderNo} order={order} />
            ))}
            <Pager page={page} total={total} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
