import { Tag } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  DELIVERIES,
  ORDER_STATUSES,
  type Cart,
  type CartLine,
  type Line,
  type Order,
} from '../../../contract/orders/index.ts';
import { translateMessage, useLocale } from '../../app/i18n.ts';
import { Price } from '../../ui/Price.tsx';

export const pageOfOrder = (orderNo: string): string => `/order/order-details/${orderNo}`;
export const payPageOf = (orderNo: string): string => `/product/ProductPay?orderNo=${orderNo}`;

interface LineRowProps {
  line: Line & Partial<CartLine>;
  currency: string;
  before?: ReactNode;
  /** Instead of the number of copies. */
  copies?: ReactNode;
  after?: ReactNode;
}

export function LineRow({
  line: { title, detail, copy, records, renew, fault, amount, listAmount },
  currency,
  before,
  copies,
  after,
}: LineRowProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <div className="order-line" role="group" aria-label={`${title[locale]} ${detail[locale]}`}>
      {before}
      <div>
        <b>{title[locale]}</b> {renew && <span className="badge">{t('orders.renewal')}</span>}
        <p className="muted">
          {[detail[locale], records && t('common.records', { count: records })].filter(Boolean).join(' · ')}
        </p>
        {fault && <p className="form-problem">{translateMessage(fault, locale)}</p>}
      </div>
      {copies ?? (copy > 1 && <span className="muted">{`× ${copy}`}</span>)}
      {!fault && <Price amount={amount} was={listAmount} currency={currency} plain />}
      {after}
    </div>
  );
}

export function Totals({
  totals: { currencyCode, listTotal, subtotal, discount, total },
}: {
  totals: Omit<Cart, 'lines'>;
}) {
  const { t } = useTranslation();
  const rows = [
    [t('orders.listTotal'), total < listTotal && listTotal],
    [t('orders.memberSaving'), subtotal - listTotal],
    [t('orders.couponSaving'), -discount],
  ] as const;
  return (
    <dl className="totals">
      {rows.map(([label, amount]) =>
        amount ? (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <Price amount={amount} currency={currencyCode} plain />
            </dd>
          </div>
        ) : null,
      )}
      <div>
        <dt>{t('orders.total')}</dt>
        <dd data-testid="total">
          <Price amount={total} currency={currencyCode} />
        </dd>
      </div>
    </dl>
  );
}

export function OrderState({ order: { status, deliveryStatus, orderType, refundTime } }: { order: Order }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const trial = {
    pending: t('orders.trialWaiting'),
    paid: t('orders.trialApproved'),
    canceled: t('orders.trialEnded'),
  };
  if (refundTime) return <Tag minimal>{t('orders.refunded')}</Tag>;
  return (
    <span className="toolbar">
      <Tag minimal intent={({ pending: 'warning', paid: 'success', canceled: 'none' } as const)[status]}>
        {orderType === 'trial' ? trial[status] : ORDER_STATUSES[status][locale]}
      </Tag>
      {status === 'paid' && <Tag minimal>{DELIVERIES[deliveryStatus][locale]}</Tag>}
    </span>
  );
}
