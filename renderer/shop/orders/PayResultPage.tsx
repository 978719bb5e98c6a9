import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { ENVELOPE_CODES } from '../../../contract/core/envelope.ts';
import type { Order } from '../../../contract/shop/orders/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { Redirect } from '../../client/Redirect.tsx';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useCountdown } from '../../ui/use-countdown.ts';
import { OpenPurchase } from './OpenPurchase.tsx';
import { pageOfOrder, payPageOf } from './parts.tsx';
import { usePayState } from './use-pay-state.ts';

const RETURN_MS = 15_000;

function Paid({ order }: { order: Order }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const seconds = useCountdown(useState(() => Date.now() + RETURN_MS)[0]);
  if (seconds === 0) return <Redirect to={withLocale('/order/my-order', locale)} />;
  return (
    <EmptyState icon="tick" title={t('orders.result.paid')} description={t('orders.result.returning', { seconds })}>
      <OpenPurchase lines={order.lines} />
      <LinkButton to="/order/my-order" text={t('orders.mine')} />
    </EmptyState>
  );
}

function Result({ order, onEnded }: { order: Order; onEnded: () => void }) {
  const { t } = useTranslation();
  const { orderNo, status, paymentInReview, paymentDeclined } = order;
  const isUnpaid = usePayState(orderNo, status === 'pending', onEnded);
  if (status === 'paid') return <Paid order={order} />;
  const state = paymentDeclined ? 'declined' : status === 'pending' && isUnpaid ? 'unpaid' : status;
  return (
    <EmptyState
      icon={state === 'pending' ? 'time' : 'info-sign'}
      title={t(`orders.result.${state}`)}
      description={paymentInReview ? t('orders.inReview') : t(`orders.result.${state}Hint`)}
    >
      {status === 'pending' && (
        <LinkButton
          to={payPageOf(orderNo)}
          intent={isUnpaid || paymentDeclined ? 'primary' : 'none'}
          text={t('orders.result.back')}
        />
      )}
      <LinkButton to={pageOfOrder(orderNo)} text={t('orders.number', { orderNo })} />
    </EmptyState>
  );
}

/** It believes the server alone, never the address that the provider sent the payer to. */
export function PayResultPage() {
  const { t } = useTranslation();
  const orderNo = useSearchParams()[0].get('orderNo');
  const call = useCall('order', orderNo ? { orderNo } : null, { quiet: true });
  useDocumentTitle(t('orders.payment'));
  // A payer from the desktop app may arrive here in a browser that is not signed in.
  if (!orderNo || call.failure?.code === ENVELOPE_CODES.unauthorized) {
    return (
      <EmptyState icon="info-sign" title={t('orders.result.elsewhere')} description={t('orders.result.elsewhereHint')}>
        <LinkButton to="/order/my-order" text={t('orders.mine')} />
      </EmptyState>
    );
  }
  return <Loaded call={call}>{(order) => <Result order={order} onEnded={call.refetch} />}</Loaded>;
}
