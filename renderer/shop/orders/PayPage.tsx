import { Icon } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import type { PayMethod } from '../../../contract/core/money.ts';
import { methodLabel } from '../../../contract/shop/orders/index.ts';
import { PAY_RESULT_PAGE } from '../../../contract/shop/payments/index.ts';
import { submitCall, useCall, type Output } from '../../client/api/index.ts';
import { chooseCurrency } from '../../client/currency.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { AppLink, useAppNavigate } from '../../client/navigation.tsx';
import { formatDateTime } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { toastFailure } from '../../client/toast.ts';
import { Redirect } from '../../client/Redirect.tsx';
import { OrdersPage } from './OrdersPage.tsx';
import { LineRow, pageOfOrder, PaymentNotes, Totals } from './parts.tsx';
import { PagePayment, QrPayment, TransferPayment } from './pay-methods.tsx';
import { usePayState } from './use-pay-state.ts';
import { YuanOffer } from './YuanOffer.tsx';

function Paying({ order, onEnded }: { order: Output<'order'>; onEnded: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { orderNo, payTypes, lines, currencyCode, expireTime } = order;
  const [method, setMethod] = useState<PayMethod | null>(order.payType === 'offline' ? 'offline' : null);
  usePayState(orderNo, method !== null && method !== 'offline', onEnded);
  const chosen = payTypes.find(({ payType }) => payType === method);
  const navigate = useAppNavigate();
  async function reorderInYuan(): Promise<void> {
    await submitCall('cancelOrder', { orderNo });
    chooseCurrency('CNY');
    const items = lines.map(({ item, copy, startTime }) => ({ item, copy, renew: startTime !== null }));
    const { shoppingCartIds } = await submitCall('buyNow', { items });
    navigate(`/order/order-confirmations?ids=${shoppingCartIds.join()}`);
  }
  return (
    <div className="with-aside">
      <section className="panel padded">
        <h2>{t('orders.chooseMethod')}</h2>
        <PaymentNotes order={order} />
        {payTypes.length === 0 && <p>{t('orders.noWayToPay')}</p>}
        {order.received === 0 && (
          <YuanOffer
            currency={currencyCode}
            payTypes={payTypes}
            action={t('orders.reorderInYuan')}
            onAccept={() => void reorderInYuan().catch(toastFailure)}
          />
        )}
        <div className="pay-methods">
          {payTypes.map(({ payType, icon, fault }) => (
            <button
              key={payType}
              type="button"
              aria-pressed={method === payType}
              disabled={fault !== null}
              onClick={() => setMethod(payType)}
            >
              <Icon icon={icon} size={20} />
              {methodLabel(payType)[locale]}
              {fault && <small>{translateMessage(fault, locale)}</small>}
            </button>
          ))}
        </div>
        {method && (
          <div className="pay-method" key={method}>
            {chosen?.by === 'code' && <QrPayment orderNo={orderNo} payType={method} />}
            {chosen?.by === 'page' && <PagePayment orderNo={orderNo} option={chosen} />}
            {method === 'offline' && <TransferPayment order={order} />}
          </div>
        )}
      </section>
      <div className="panel padded pay-summary">
        <AppLink to={pageOfOrder(orderNo)}>{t('orders.number', { orderNo })}</AppLink>
        <div>
          {lines.map((line, index) => (
            <LineRow key={index} line={line} currency={currencyCode} />
          ))}
        </div>
        <Totals totals={order} />
        {expireTime && <p className="muted">{t('orders.heldUntil', { time: formatDateTime(expireTime) })}</p>}
      </div>
    </div>
  );
}

export function PayPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const orderNo = useSearchParams()[0].get('orderNo');
  const call = useCall('order', orderNo ? { orderNo } : null, { quiet: true });
  if (!orderNo) return <OrdersPage />;
  if (call.data && call.data.status !== 'pending')
    return <Redirect to={withLocale(`${PAY_RESULT_PAGE}?orderNo=${orderNo}`, locale)} />;
  return (
    <Page title={t('orders.payment')}>
      <Loaded call={call}>{(order) => <Paying order={order} onEnded={call.refetch} />}</Loaded>
    </Page>
  );
}
