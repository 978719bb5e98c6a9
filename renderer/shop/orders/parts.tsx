import { Callout, Tag } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  DELIVERIES,
  ORDER_STATUSES,
  type Cart,
  type CartLine,
  type Line,
  type Order,
} from '../../../contract/shop/orders/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { formatCurrency, formatDate } from '../../client/format.ts';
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

/** When it runs, who sits, and what was taken off for being held. */
export function LineNotes({ line, currency }: Pick<LineRowProps, 'line' | 'currency'>) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { startTime, endTime, addedSeats, copy, holders = [], credit, fault } = line;
  if (fault) {
    const { orderNo } = fault.params;
    return (
      <p className="form-problem">
        {translateMessage(fault, locale)}{' '}
        {orderNo && <AppLink to={pageOfOrder(String(orderNo))}>{t('orders.goToOrder')}</AppLink>}
      </p>
    );
  }
  const notes = [
    startTime !== null && t('orders.startsOn', { date: formatDate(startTime) }),
    endTime !== null && t('orders.addedSeats', { count: addedSeats, seats: copy, date: formatDate(endTime) }),
    holders.length > 0 && t('orders.seatsGoTo', { names: holders.join(', ') }),
    credit > 0 && t('orders.creditExplained', { amount: formatCurrency(credit, currency, locale) }),
  ];
  return notes.map(
    (note) =>
      note && (
        <p key={note} className="line-note">
          {note}
        </p>
      ),
  );
}

export function LineRow({ line, currency, before, copies, after }: LineRowProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { title, detail, copy, addedSeats, records, startTime, fault, amount, listAmount } = line;
  return (
    <div className="order-line" role="group" aria-label={`${title[locale]} ${detail[locale]}`}>
      {before}
      <div>
        <b>{title[locale]}</b> {startTime !== null && !fault && <span className="badge">{t('orders.renewal')}</span>}
        <p className="muted">
          {[detail[locale], records && t('common.records', { count: records })].filter(Boolean).join(' · ')}
        </p>
        <LineNotes line={line} currency={currency} />
      </div>
      {copies ?? (copy > 1 && addedSeats === 0 && <span className="muted">{`× ${copy}`}</span>)}
      {!fault && <Price amount={amount} was={listAmount} currency={currency} plain />}
      {after}
    </div>
  );
}

export function Totals({
  totals: { currencyCode, listTotal, credit, subtotal, discount, total },
}: {
  totals: Omit<Cart, 'lines'>;
}) {
  const { t } = useTranslation();
  const rows = [
    [t('orders.listTotal'), total < listTotal && listTotal],
    [t('orders.memberSaving'), subtotal + credit - listTotal],
    [t('orders.credit'), -credit],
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

/** What came of the buyer's tries to pay, where that was no payment of the order. */
export function PaymentNotes({ order: { paymentInReview, paymentDeclined } }: { order: Order }) {
  const { t } = useTranslation();
  if (!paymentInReview && !paymentDeclined) return null;
  return (
    <Callout intent="warning" compact>
      {paymentInReview ? t('orders.inReview') : t('orders.result.declinedHint')}
    </Callout>
  );
}

export function OrderState({ order: { status, deliveryStatus, orderType, refunded, simulated } }: { order: Order }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const ofTrial = status === 'pending' ? 'trialWaiting' : status === 'paid' ? 'trialApproved' : 'trialEnded';
  return (
    <span className="toolbar">
      <Tag
        minimal
        intent={status === 'pending' || status === 'disputed' ? 'warning' : status === 'paid' ? 'success' : 'none'}
      >
        {orderType === 'trial' ? t(`orders.${ofTrial}`) : ORDER_STATUSES[status][locale]}
      </Tag>
      {(status === 'paid' || status === 'disputed') && <Tag minimal>{DELIVERIES[deliveryStatus][locale]}</Tag>}
      {status === 'paid' && refunded > 0 && <Tag minimal>{t('orders.partlyRefunded')}</Tag>}
      {simulated && (
        <Tag minimal intent="warning">
          {t('orders.simulated')}
        </Tag>
      )}
    </span>
  );
}
