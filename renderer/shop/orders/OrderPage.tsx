import { Button, Callout, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { Fragment, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { reciprocalOf } from '../../../contract/platform/kit/index.ts';
import { methodLabel } from '../../../contract/shop/orders/index.ts';
import { useCall, type Output } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { host } from '../../client/host/index.ts';
import { formatCurrency, formatDateTime } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { toastFailure } from '../../client/toast.ts';
import { OrderButtons } from './OrderButtons.tsx';
import { OrdersPage } from './OrdersPage.tsx';
import { LineRow, OrderState, PaymentNotes, Totals } from './parts.tsx';

type Details = Output<'order'>;

function Facts({ order, parties }: { order: Details; parties?: boolean }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { payType, currencyCode, exchangeRate, total, received, refunded, waived, status, buyer, seller } = order;
  const { chargedBack, disputed } = order;
  const endings: Partial<Record<Details['status'], string>> = {
    void: t('orders.voided'),
    chargedBack: t('orders.chargedBack'),
  };
  const sum = (amount: number): string | false => amount > 0 && formatCurrency(amount, currencyCode, locale);
  const isPartlyPaid = status === 'pending' && received > 0;
  const times = ['createTime', 'expireTime', 'payTime', 'deliveryTime', 'receiptTime', 'refundTime'] as const;
  const facts: [string, string | false | null | undefined][] = [
    [t('orders.seller'), parties && seller[locale]],
    [t('orders.buyer'), parties && [buyer.name, buyer.company, buyer.email].filter(Boolean).join('\n')],
    ...times.map((name): [string, string | null] => [
      (name === 'refundTime' ? endings[status] : undefined) ?? t(`orders.times.${name}`),
      order[name] === null ? null : formatDateTime(order[name]),
    ]),
    [t('orders.method'), payType && methodLabel(payType)[locale]],
    [t('orders.rate'), currencyCode !== 'CNY' && `1 ${currencyCode} = ${reciprocalOf(exchangeRate)} CNY`],
    [
      t('orders.received'),
      (isPartlyPaid || waived + refunded + chargedBack > 0) && sum(received + refunded + chargedBack),
    ],
    [t('orders.due'), isPartlyPaid && sum(total - received)],
    [t('orders.waived'), sum(waived)],
    [t('orders.refunded'), sum(refunded)],
    [t('orders.chargedBack'), sum(chargedBack)],
    [t('orders.disputed'), sum(disputed)],
  ];
  return (
    <dl className="facts">
      {facts.map(
        ([term, value]) =>
          value && (
            <Fragment key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

/** What keeps an order or its receipt from being taken for money that we hold. */
function Marks({ order: { simulated, status } }: { order: Details }) {
  const { t } = useTranslation();
  const marks = [
    simulated && t('orders.simulatedExplained'),
    status !== 'pending' && status !== 'paid' && status !== 'canceled' && t(`orders.result.${status}Hint`),
  ].filter(Boolean);
  return (
    marks.length > 0 && (
      <Callout intent="warning" compact>
        {marks.join(' ')}
      </Callout>
    )
  );
}

function Receipt({ order, onClose }: { order: Details; onClose: () => void }) {
  const { t } = useTranslation();
  const title = t('orders.receiptOf', order);
  const isSample = useWorkspaceInfo()?.sample;
  return (
    <Dialog isOpen className="receipt-dialog" title={t('orders.receipt')} onClose={onClose}>
      <DialogBody className="receipt stack">
        <h2>{title}</h2>
        {isSample && <p>{t('frame.sampleBanner')}</p>}
        <Marks order={order} />
        <Facts order={order} parties />
        <div>
          {order.lines.map((line, index) => (
            <LineRow key={index} line={line} currency={order.currencyCode} />
          ))}
        </div>
        <Totals totals={order} />
      </DialogBody>
      <DialogFooter
        actions={
          <Button
            intent="primary"
            icon="download"
            text={t('orders.savePdf')}
            onClick={() => void host.savePdf(title).catch(toastFailure)}
          />
        }
      />
    </Dialog>
  );
}

function OrderDetails({ order }: { order: Details }) {
  const { t } = useTranslation();
  const [showsReceipt, setShowsReceipt] = useState(false);
  return (
    <div className="with-aside">
      <div className="stack">
        <Marks order={order} />
        <PaymentNotes order={order} />
        <div className="panel">
          {order.lines.map((line, index) => (
            <LineRow key={index} line={line} currency={order.currencyCode} />
          ))}
        </div>
        <div className="panel padded">
          <Facts order={order} />
        </div>
      </div>
      <div className="panel padded">
        <div>
          <OrderState order={order} />
        </div>
        <Totals totals={order} />
        <OrderButtons order={order} />
        {order.payTime !== null && order.orderType === 'official' && (
          <Button icon="document" text={t('orders.receipt')} onClick={() => setShowsReceipt(true)} />
        )}
      </div>
      {showsReceipt && <Receipt order={order} onClose={() => setShowsReceipt(false)} />}
    </div>
  );
}

export function OrderPage() {
  const { t } = useTranslation();
  const orderNo = useParams().id;
  const call = useCall('order', orderNo ? { orderNo } : null, { quiet: true });
  if (!orderNo) return <OrdersPage />;
  return (
    <Page title={t('orders.number', { orderNo })}>
      <Loaded call={call}>{(order) => <OrderDetails order={order} />}</Loaded>
    </Page>
  );
}
