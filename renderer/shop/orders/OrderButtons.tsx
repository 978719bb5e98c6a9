import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Order } from '../../../contract/shop/orders/index.ts';
import { submitCall, useAction } from '../../client/api/index.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { Confirm } from '../../ui/Confirm.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { toast } from '../../client/toast.ts';
import { OpenPurchase } from './OpenPurchase.tsx';
import { payPageOf } from './parts.tsx';

/** What the buyer can do with an order as it stands. */
export function OrderButtons({ order }: { order: Order }) {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const [urge, receive, reorder] = [useAction('urgeOrder'), useAction('confirmReceipt'), useAction('reorder')];
  const [isCanceling, setCanceling] = useState(false);
  const { orderNo, status, deliveryStatus, orderType, payType, receiptTime } = order;
  const isPending = status === 'pending';
  const isDelivered = deliveryStatus === 'delivered';
  const waitsForStaff = isPending ? orderType === 'trial' || payType === 'offline' : deliveryStatus === 'inProgress';
  return (
    <div className="toolbar">
      {isPending && orderType === 'official' && (
        <LinkButton to={payPageOf(orderNo)} intent="primary" text={t('orders.pay')} />
      )}
      {isDelivered && <OpenPurchase lines={order.lines} />}
      {isDelivered && !receiptTime && (
        <Button
          text={t('orders.confirmReceipt')}
          loading={receive.isRunning}
          onClick={() => void receive.run({ orderNo })}
        />
      )}
      {waitsForStaff && (
        <Button
          text={t('orders.urge')}
          loading={urge.isRunning}
          onClick={() => void urge.run({ orderNo }).then((done) => done === null && toast(t('orders.urged')))}
        />
      )}
      {!isPending && status !== 'disputed' && (
        <Button
          text={t('orders.again')}
          loading={reorder.isRunning}
          onClick={() => void reorder.run({ orderNo }).then((added) => added && navigate('/shopping-cart'))}
        />
      )}
      {isPending && <Button text={t('orders.cancel')} onClick={() => setCanceling(true)} />}
      {isCanceling && (
        <Confirm
          title={t('orders.cancel')}
          subject={orderNo}
          explanation={t('orders.cancelExplained')}
          run={() => submitCall('cancelOrder', { orderNo })}
          onClose={() => setCanceling(false)}
        />
      )}
    </div>
  );
}
